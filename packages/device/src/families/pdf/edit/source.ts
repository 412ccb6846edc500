import type { Pdf } from "../open.ts";
import { type Dictionary, entriesAt, entry, isDictionary, PdfString, type Value } from "../syntax/objects.ts";
import { namedEntries } from "../syntax/trees.ts";

/** Where a link or a bookmark leads. */
interface Place {
  page: number;
  view: Value[];
}

/** The destination of a link or bookmark that leads to a page of its own file. */
export function innerTarget(item: Dictionary): Value {
  return entry(item, "A", "S") === "GoTo" ? entry(item, "A", "D") : item.get("Dest");
}

/** By the bytes of their names. */
export function namedDestinations({ root }: Source): Map<string, Value> {
  return new Map([...entriesAt(root, "Dests"), ...namedEntries(entry(root, "Names", "Dests"))]);
}

/** A PDF whose pages are copied, with what is looked up once for all the results that are made from it. */
export class Source {
  readonly root: Dictionary;
  readonly pages: Dictionary[];
  readonly #numbers: Map<Value, number>;
  readonly #indexes = new Map<unknown, unknown>();

  /** `title` is that of a new bookmark that contains the file's own bookmarks. */
  constructor(
    readonly pdf: Pdf,
    readonly title?: string,
  ) {
    this.root = pdf.root;
    this.pages = pdf.pages;
    this.#numbers = new Map(pdf.pages.map((page, index) => [page, index]));
  }

  /** Calls `build` only once, so that a split does not read the whole file for each part. */
  index<Index>(build: (source: Source) => Index): Index {
    if (!this.#indexes.has(build)) this.#indexes.set(build, build(this));
    return this.#indexes.get(build) as Index;
  }

  /** From 0. */
  page(index: number): Dictionary {
    const page = this.pages[index];
    if (!page) throw new RangeError(`There is no page ${index + 1}.`);
    return page;
  }

  pageIndex(page: Value): number | undefined {
    return this.#numbers.get(page);
  }

  placeOf(destination: Value): Place | undefined {
    const name = destination instanceof PdfString ? destination.bytes : destination;
    const found = typeof name === "string" ? this.index(namedDestinations).get(name) : destination;
    const direct = isDictionary(found) ? found.get("D") : found;
    if (!Array.isArray(direct)) return undefined;
    const [target, ...view] = direct;
    const page = this.pageIndex(typeof target === "number" ? this.pages[target] : target);
    return page === undefined ? undefined : { page, view: view.length > 0 ? view : ["Fit"] };
  }
}

/** Adds the item to the list that the map has for the key. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
