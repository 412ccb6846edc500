import {
  Dictionary,
  dictionariesAt,
  dictionaryAt,
  entriesAt,
  entry,
  indirect,
  indirectArray,
  isDictionary,
  itemsAt,
  PdfString,
  type Value,
} from "../syntax/objects.ts";
import { nameTree } from "../syntax/trees.ts";
import type { CopiedPage, Copier } from "./copier.ts";
import { type Content, type Tag, taggedContent } from "./read-structure-tree.ts";

const REBUILT_KEYS = ["K", "P", "Pg", "ID", "Ref"];
/** In a tag that spans pages, the further keys may quote a page that is left out. */
const REBUILT_AND_TEXT_KEYS = [...REBUILT_KEYS, "ActualText", "Alt", "E", "T"];
const MOST_MARKS_ON_A_PAGE = 1_000_000;

type Run = { copier: Copier; indexes: number[] };
type Branch = { element: Dictionary; kids: Value[] };

/** Groups the pages that are still in their own order. The tags of each group are copied together. */
function runsOf(pages: CopiedPage[]): Run[] {
  const runs: Run[] = [];
  for (const { copier, index } of pages) {
    const run = runs.at(-1);
    if (run?.copier === copier && index > (run.indexes.at(-1) ?? index)) run.indexes.push(index);
    else runs.push({ copier, indexes: [index] });
  }
  return runs;
}

class TreeWriter {
  readonly #top: Branch = { element: indirect({ Type: "StructTreeRoot" }), kids: [] };
  readonly #root = this.#top.element;
  /** Files use the same ids, so those of later files get a prefix. */
  readonly #prefixes = new Map<Copier, string>();
  readonly #ids = new Map<string, Value>();
  readonly #parents: Value[] = [];
  readonly #marks = new Map<Dictionary, Value[]>();
  readonly #referring: [Copier, original: Dictionary, copy: Dictionary][] = [];

  constructor(copiers: Copier[]) {
    for (const [at, copier] of copiers.entries()) {
      this.#prefixes.set(copier, at > 0 ? `${at + 1}-` : "");
      if (copier.first === copier) this.#copyMaps(copier);
    }
  }

  #copyMaps(copier: Copier): void {
    const own = copier.source.root.get("StructTreeRoot");
    for (const key of ["RoleMap", "ClassMap"]) {
      const map = dictionaryAt(this.#root, key) ?? new Dictionary();
      for (const [name, value] of entriesAt(own, key))
        if (!map.has(name)) this.#root.set(key, map.set(name, copier.copy(value)));
    }
    const spaces = dictionariesAt(own, "Namespaces").map((space) => copier.copy(space));
    if (spaces.length > 0) this.#root.set("Namespaces", [...itemsAt(this.#root, "Namespaces"), ...spaces]);
  }

  #copyElement(copier: Copier, { element: original, pages }: Tag): Dictionary {
    const prefix = this.#prefixes.get(copier) ?? "";
    const isWhole = pages.size === 1 || [...pages].every((page) => copier.first.pages.has(page));
    const element = copier.fill(copier.reserve(original), original, isWhole ? REBUILT_KEYS : REBUILT_AND_TEXT_KEYS);
    const id = original.get("ID");
    if (id instanceof PdfString && !this.#ids.has(prefix + id.bytes)) {
      this.#ids.set(prefix + id.bytes, element.set("ID", new PdfString(prefix + id.bytes)));
    }
    if (original.has("Ref")) this.#referring.push([copier, original, element]);
    if (prefix) this.#avoidClashes(copier, element, prefix);
    return element;
  }

  #avoidClashes(copier: Copier, element: Dictionary, prefix: string): void {
    for (const attributes of dictionariesAt(element, "A")) {
      const ids = itemsAt(attributes, "Headers").filter((id) => id instanceof PdfString);
      // Cells may share their attributes, which then have the prefix already.
      const prefixed = ids.map((id) => (id.bytes.startsWith(prefix) ? id : new PdfString(prefix + id.bytes)));
      if (prefixed.length > 0) attributes.set("Headers", prefixed);
    }
    const kind = `${element.get("S")}`;
    const role = entry(copier.source.root, "StructTreeRoot", "RoleMap", kind);
    if (typeof role === "string" && role !== entry(this.#root, "RoleMap", kind)) element.set("S", role);
  }

  /** Records the tag of marked content, so that a viewer finds it from the page. */
  #mark(holder: Dictionary, number: Value, element: Dictionary): void {
    if (typeof number !== "number" || number < 0 || number >= MOST_MARKS_ON_A_PAGE) return;
    let marks = this.#marks.get(holder);
    if (!marks) {
      marks = indirectArray([]);
      this.#marks.set(holder.set("StructParents", this.#parents.push(marks) - 1), marks);
    }
    while (marks.length < number) marks.push(undefined);
    marks[number] = element;
  }

  #copyItem(copier: Copier, { item, page: index }: Content, element: Dictionary): Value {
    const page = copier.pages.get(index);
    if (page && typeof item === "number") {
      this.#mark(page, item, element);
      if (!element.has("Pg")) element.set("Pg", page);
      return element.get("Pg") === page ? item : new Dictionary({ Type: "MCR", Pg: page, MCID: item });
    }
    if (!page || !isDictionary(item)) return undefined;
    const copy = copier.fill(new Dictionary({ Pg: page }), item, ["Pg"]);
    const target = dictionaryAt(copy, "Obj");
    if (copy.has("MCID")) this.#mark(dictionaryAt(copy, "Stm") ?? page, copy.get("MCID"), element);
    else if (target) target.set("StructParent", this.#parents.push(element) - 1);
    else return undefined;
    return copy;
  }

  add({ copier, indexes }: Run): void {
    const { source } = copier;
    const branches = new Map<Tag, Branch>();
    const branchOf = (tag: Tag): Branch => {
      const known = branches.get(tag);
      if (known) return known;
      const parent = tag.parent ? branchOf(tag.parent) : this.#top;
      const branch = { element: this.#copyElement(copier, tag).set("P", parent.element), kids: [] };
      if (!tag.parent && !branch.element.has("Lang")) branch.element.set("Lang", copier.copy(source.root.get("Lang")));
      parent.kids.push(branch.element);
      branches.set(tag, branch);
      return branch;
    };
    const contents = indexes.flatMap((index) => source.index(taggedContent).get(index) ?? []);
    for (const content of contents.sort((a, b) => a.order - b.order)) {
      const { element, kids } = branchOf(content.tag);
      const item = this.#copyItem(copier, content, element);
      if (item !== undefined) kids.push(item);
    }
    for (const { element, kids } of branches.values()) element.set("K", kids.length > 1 ? kids : kids[0]);
  }

  /** A file has one document, so those of several files or runs become its parts. */
  #joinDocuments(): Value {
    const { kids } = this.#top;
    if (kids.length === 1) return kids[0];
    const document = indirect({ Type: "StructElem", S: "Document", P: this.#root, K: kids });
    for (const element of kids.filter(isDictionary)) {
      element.set("P", document);
      if (element.get("S") === "Document") element.set("S", "Part");
    }
    return document;
  }

  finish(result: Dictionary): void {
    if (this.#top.kids.length === 0) return;
    for (const [copier, original, element] of this.#referring) {
      element.set(
        "Ref",
        itemsAt(original, "Ref").flatMap((target) => copier.copyOf(target) ?? []),
      );
    }
    this.#root
      .set("K", this.#joinDocuments())
      .set("ParentTree", indirect({ Nums: this.#parents.flatMap((parent, key) => [key, parent]) }))
      .set("ParentTreeNextKey", this.#parents.length)
      .set("IDTree", this.#ids.size > 0 ? nameTree(this.#ids) : undefined);
    result.set("StructTreeRoot", this.#root).set("MarkInfo", new Dictionary({ Marked: true }));
  }
}

/** Copies the tags that screen readers use. The reading order follows the new order of the pages. */
export function writeStructureTree(result: Dictionary, pages: CopiedPage[]): void {
  const writer = new TreeWriter([...new Set(pages.map(({ copier }) => copier))]);
  for (const run of runsOf(pages)) writer.add(run);
  writer.finish(result);
}
