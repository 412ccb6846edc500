import {
  Dictionary,
  dictionaryAt,
  entry,
  INDIRECT_ARRAYS,
  indirect,
  indirectArray,
  isDictionary,
  PdfString,
  Stream,
  type Value,
} from "../syntax/objects.ts";
import type { Source } from "./source.ts";

/** These hold only what is drawn. All copies of a page share them. */
const SHARED_KEYS = new Set(["Resources", "Contents", "AP", "Group", "OC"]);
const SHARED_TYPES: Value[] = ["OCG", "OCMD", "Font", "Filespec"];
const DOCUMENT_TYPES: Value[] = ["Page", "Pages", "Catalog", "StructTreeRoot", "StructElem", "Annot"];
/** Only pages, annotations, fields, bookmarks and the roots of their trees have these. */
const TREE_KEYS = ["Parent", "Kids", "Rect", "FT", "Pages", "ParentTree"];
/** A drawing program keeps its whole document here, with every page. */
const PRIVATE_DATA = "PieceInfo";

function isTreeNode(value: Dictionary): boolean {
  const isTagOrBead = entry(value, "P", "K") !== undefined || entry(value, "P", "Type") === "Page";
  return isTagOrBead || TREE_KEYS.some((key) => value.has(key));
}

/**
 * Makes one copy of some pages of a source, without following a reference to anything that was left out.
 * A page that is repeated needs a copier for each time.
 */
export class Copier {
  /** The source's first copier has every page that is kept. */
  readonly first: Copier;
  /** The copies, by their page's index in the source. */
  readonly pages = new Map<number, Dictionary>();
  readonly #copies = new Map<Value, Dictionary>();
  readonly #shared: Map<Value, Value>;

  constructor(
    readonly source: Source,
    first?: Copier,
  ) {
    this.first = first ?? this;
    this.#shared = first ? first.#shared : new Map();
  }

  get leavesPagesOut(): boolean {
    return this.first.pages.size < this.source.pages.length;
  }

  /** Declares that a page, an annotation or another node of a tree is kept. `fill` gives it its entries. */
  reserve(original: Dictionary): Dictionary {
    const copy = indirect();
    if (!this.#copies.has(original)) this.#copies.set(original, copy);
    return copy;
  }

  /** The copy that was already made or reserved. */
  copyOf(original: Value): Dictionary | undefined {
    return this.#copies.get(original);
  }

  isShared(original: Value): boolean {
    return this.#shared.has(original);
  }

  #keysOf(original: Dictionary): string[] {
    return original.keys().filter((key) => key !== PRIVATE_DATA || !this.leavesPagesOut);
  }

  fill(copy: Dictionary, original: Dictionary, without: string[] = []): Dictionary {
    for (const key of this.#keysOf(original)) {
      const value = without.includes(key) ? undefined : this.#copyEntry(key, original.get(key));
      if (value !== undefined) copy.set(key, value);
    }
    return copy;
  }

  #copyEntry(key: string, value: Value): Value {
    if (key === "Dest") return this.destination(value);
    // A form needs only fonts, but some writers give it the resources of all pages.
    if (key === "DR") return new Dictionary({ Font: this.shared(dictionaryAt(value, "Font")) });
    return SHARED_KEYS.has(key) ? this.shared(value) : this.copy(value);
  }

  /** A named destination becomes a direct one, because names clash between files. */
  destination(destination: Value): Value[] | undefined {
    const place = this.source.placeOf(destination);
    const page = place && (this.pages.get(place.page) ?? this.first.pages.get(place.page));
    return page && [page, ...place.view.map((item) => this.copy(item))];
  }

  /** Copies the value with all that it refers to, once for each result. */
  shared(value: Value): Value {
    if (typeof value !== "object" || value instanceof PdfString) return value;
    const known = this.#shared.get(value);
    // What is used twice is written once.
    if (isDictionary(known)) known.isIndirect = true;
    if (known) return known;
    if (Array.isArray(value)) {
      const copy: Value[] = [];
      if (INDIRECT_ARRAYS.has(value)) this.#shared.set(value, indirectArray(copy));
      for (const item of value) copy.push(this.shared(item));
      return copy;
    }
    if (DOCUMENT_TYPES.includes(value.get("Type")) || this.source.pageIndex(value) !== undefined) return undefined;
    const copy = value instanceof Stream ? Object.assign(new Stream(), { data: value.data }) : new Dictionary();
    copy.isIndirect = value.isIndirect;
    this.#shared.set(value, copy);
    for (const key of this.#keysOf(value)) copy.set(key, this.shared(value.get(key)));
    return copy;
  }

  /** Returns undefined for what was left out. */
  copy(value: Value): Value {
    if (Array.isArray(value)) {
      return value.map((item) => this.copy(item)).filter((copy, at) => copy !== undefined || value[at] === undefined);
    }
    if (!isDictionary(value)) return value;
    if (value.isIndirect) {
      if (this.#copies.has(value)) return this.#copies.get(value);
      if (value instanceof Stream || SHARED_TYPES.includes(value.get("Type"))) return this.shared(value);
      if (isTreeNode(value)) return undefined;
    }
    const isJump = value.get("S") === "GoTo";
    const destination = isJump ? this.destination(value.get("D")) : undefined;
    if (isJump && !destination) return undefined;
    const copy = value.isIndirect ? this.reserve(value) : new Dictionary();
    return this.fill(copy.set("D", destination), value, isJump ? ["D", "SD"] : []);
  }
}

/** A page of the result. */
export interface CopiedPage {
  copier: Copier;
  /** In the source, from 0. */
  index: number;
  copy: Dictionary;
}
