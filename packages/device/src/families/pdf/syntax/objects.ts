/** A name is a plain string, without its slash. PDF's null is `undefined`. */
export type Value = undefined | boolean | number | string | PdfString | Value[] | Dictionary;

/** A value that is read from the file when it is first needed. */
export type Lazy = () => Value;

/** What the bytes 0x80 to 0xA0 mean in PDFDocEncoding. The others are Latin-1. */
const PDF_DOC_LETTERS = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\ufffd€";
const BYTE_ORDER_MARKS = { "\xfe\xff": "utf-16be", "\xff\xfe": "utf-16le", "\xef\xbb\xbf": "utf-8" };

/** The text's bytes in PDFDocEncoding, unless that lacks one of its letters. */
export function pdfDocBytes(text: string): number[] | undefined {
  const bytes = [...text].map((letter) =>
    PDF_DOC_LETTERS.includes(letter) ? 0x80 + PDF_DOC_LETTERS.indexOf(letter) : letter.charCodeAt(0),
  );
  return bytes.every((byte) => byte <= 0xff) ? bytes : undefined;
}

export class PdfString {
  /** Each character is one byte. */
  constructor(readonly bytes: string) {}

  static of(text: string): PdfString {
    if (/^[ -~]*$/.test(text)) return new PdfString(text);
    const units = `\ufeff${text}`.split("").map((unit) => unit.charCodeAt(0));
    return new PdfString(units.map((unit) => String.fromCharCode(unit >> 8, unit & 0xff)).join(""));
  }

  get text(): string {
    const [, encoding] = Object.entries(BYTE_ORDER_MARKS).find(([mark]) => this.bytes.startsWith(mark)) ?? [];
    if (encoding) return new TextDecoder(encoding).decode(Uint8Array.from(this.bytes, (byte) => byte.charCodeAt(0)));
    return this.bytes.replace(/[\x80-\xa0]/g, (byte) => PDF_DOC_LETTERS.charAt(byte.charCodeAt(0) - 0x80));
  }
}

/** References are followed unseen. In a real file, any entry may be absent or of the wrong type. */
export class Dictionary {
  readonly #entries = new Map<string, Value | Lazy>();
  /** It is written once, as an object of its own, however many others hold it. */
  isIndirect = false;

  constructor(entries?: Record<string, Value>) {
    for (const key in entries) this.set(key, entries[key]);
  }

  get(key: string): Value {
    const value = this.#entries.get(key);
    return typeof value === "function" ? value() : value;
  }

  /** `undefined` removes the entry. */
  set(key: string, value: Value | Lazy): this {
    if (value === undefined) this.#entries.delete(key);
    else this.#entries.set(key, value);
    return this;
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  delete(...keys: string[]): void {
    for (const key of keys) this.#entries.delete(key);
  }

  keys(): string[] {
    return [...this.#entries.keys()];
  }
}

export class Stream extends Dictionary {
  /** As it stands in the file, before its filters are undone. */
  data: Uint8Array = new Uint8Array();
  override isIndirect = true;
}

/** The arrays that are objects of their own. */
export const INDIRECT_ARRAYS = new WeakSet<Value[]>();

export function indirect(entries?: Record<string, Value>): Dictionary {
  return Object.assign(new Dictionary(entries), { isIndirect: true });
}

export function indirectArray(items: Value[]): Value[] {
  INDIRECT_ARRAYS.add(items);
  return items;
}

export const isDictionary = (value: Value): value is Dictionary => value instanceof Dictionary;

/** Follows keys through dictionaries. */
export function entry(holder: Value, ...path: string[]): Value {
  let value = holder;
  for (const key of path) value = isDictionary(value) ? value.get(key) : undefined;
  return value;
}

export function dictionaryAt(holder: Value, ...path: string[]): Dictionary | undefined {
  const value = entry(holder, ...path);
  return isDictionary(value) ? value : undefined;
}

export function numberAt(holder: Value, ...path: string[]): number | undefined {
  const value = entry(holder, ...path);
  return typeof value === "number" ? value : undefined;
}

export function textAt(holder: Value, ...path: string[]): string {
  const value = entry(holder, ...path);
  return value instanceof PdfString ? value.text : "";
}

/** Many entries hold either an array or its only item. */
export function itemsAt(holder: Value, ...path: string[]): Value[] {
  const value = entry(holder, ...path);
  return Array.isArray(value) ? value : value === undefined ? [] : [value];
}

export function dictionariesAt(holder: Value, ...path: string[]): Dictionary[] {
  return itemsAt(holder, ...path).filter(isDictionary);
}

export function entriesAt(holder: Value, ...path: string[]): [string, Value][] {
  const dictionary = dictionaryAt(holder, ...path);
  return dictionary?.keys().map((key) => [key, dictionary.get(key)]) ?? [];
}
