import { Dictionary, type Lazy, PdfString, Stream, type Value } from "./objects.ts";

/** The bytes are not what the standard allows in this place. */
export class PdfSyntaxError extends Error {}

const code = (character: string): number => character.charCodeAt(0);
const [SLASH, PERCENT, BACKSLASH, OPEN, CLOSE, LESS, GREATER, ARRAY, ARRAY_END, LF, CR] = [..."/%\\()<>[]\n\r"].map(
  code,
);
const [REGULAR, SPACE, DELIMITER] = [0, 1, 2];
const KINDS = new Uint8Array(256);
for (const character of "\0\t\n\f\r ") KINDS[code(character)] = SPACE;
for (const character of "()<>[]{}/%") KINDS[code(character)] = DELIMITER;
const HEX_DIGITS = Int8Array.from(KINDS, (_, byte) =>
  "0123456789abcdef".indexOf(String.fromCharCode(byte).toLowerCase()),
);

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", "\n": "", "\r": "", "\r\n": "" };
const KEYWORDS = new Map<string, Value>(Object.entries({ true: true, false: false, null: undefined }));
const fromHex = (digits: string): string => String.fromCharCode(Number.parseInt(digits, 16));
const isDigit = (byte = 0): boolean => byte >= 0x30 && byte <= 0x39;

export type Resolve = (number: number, generation: number) => Value;

/** Reads PDF's syntax from a position. It is strict, since a guess could change what a page shows. */
export class Parser {
  constructor(
    readonly bytes: Uint8Array,
    public position = 0,
    readonly resolve: Resolve = () => undefined,
  ) {}

  /** Skips spaces and comments, and returns the next byte. */
  peek(): number | undefined {
    const { bytes } = this;
    for (let isComment = false; ; this.position++) {
      const byte = bytes[this.position];
      if (byte === undefined) return byte;
      if (isComment) isComment = byte !== LF && byte !== CR;
      else if (byte === PERCENT) isComment = true;
      else if (KINDS[byte] !== SPACE) return byte;
    }
  }

  #word(): string {
    let word = "";
    for (let byte = this.bytes[this.position]; byte !== undefined && KINDS[byte] === REGULAR; ) {
      word += String.fromCharCode(byte);
      byte = this.bytes[++this.position];
    }
    return word;
  }

  /** Passes the keyword if it comes next. */
  accept(keyword: string): boolean {
    this.peek();
    for (let at = 0; at < keyword.length; at++)
      if (this.bytes[this.position + at] !== keyword.charCodeAt(at)) return false;
    this.position += keyword.length;
    return true;
  }

  /** Returns -1 if no digit comes next. */
  integer(): number {
    if (!isDigit(this.peek())) return -1;
    let value = 0;
    for (let byte = this.bytes[this.position] ?? 0; isDigit(byte); byte = this.bytes[++this.position] ?? 0) {
      value = value * 10 + byte - 0x30;
    }
    return value;
  }

  /** The position is at its slash. */
  name(): string {
    this.position++;
    const name = this.#word();
    return name.includes("#") ? name.replace(/#([\da-f]{2})/gi, (_, digits: string) => fromHex(digits)) : name;
  }

  #next(): number {
    const byte = this.bytes[this.position++];
    if (byte === undefined) throw new PdfSyntaxError("A string has no end.");
    return byte;
  }

  #literalString(): PdfString {
    let written = "";
    this.position++;
    for (let depth = 1, byte = this.#next(); byte !== CLOSE || --depth > 0; byte = this.#next()) {
      if (byte === OPEN) depth++;
      written += byte === BACKSLASH ? String.fromCharCode(byte, this.#next()) : String.fromCharCode(byte);
    }
    const unescaped = written.replace(/\\(?:([0-7]{1,3})|(\r\n|.))/gs, (_, octal: string | undefined, other: string) =>
      octal ? String.fromCharCode(Number.parseInt(octal, 8) & 0xff) : (ESCAPES[other] ?? other),
    );
    return new PdfString(unescaped);
  }

  #hexString(): PdfString {
    let [bytes, high] = ["", -1];
    this.position++;
    for (let byte = this.#next(); byte !== GREATER; byte = this.#next()) {
      if (KINDS[byte] === SPACE) continue;
      const digit = HEX_DIGITS[byte] ?? -1;
      if (digit < 0) throw new PdfSyntaxError("A string is not hexadecimal.");
      if (high >= 0) bytes += String.fromCharCode(high * 16 + digit);
      high = high < 0 ? digit : -1;
    }
    return new PdfString(high < 0 ? bytes : bytes + String.fromCharCode(high * 16));
  }

  #array(): Value[] | Lazy {
    const written: (Value | Lazy)[] = [];
    for (this.position++; this.peek() !== ARRAY_END; ) written.push(this.value());
    this.position++;
    if (written.every((item) => typeof item !== "function")) return written;
    let items: Value[] | undefined;
    return () => {
      items ??= written.map((item) => (typeof item === "function" ? item() : item));
      return items;
    };
  }

  #dictionary(): Dictionary {
    const dictionary = new Dictionary();
    while (!this.accept(">>")) {
      if (this.peek() !== SLASH) throw new PdfSyntaxError("A key is not a name.");
      const key = this.name();
      // Some writers leave out the last value.
      if (this.peek() !== GREATER) dictionary.set(key, this.value());
    }
    return dictionary;
  }

  #numberOrReference(): Value | Lazy {
    const word = this.#word();
    const number = word === "" ? Number.NaN : Number(word);
    if (!Number.isFinite(number)) {
      if (KEYWORDS.has(word)) return KEYWORDS.get(word);
      throw new PdfSyntaxError("A word is unknown.");
    }
    const { position, resolve } = this;
    const generation = this.integer();
    if (generation >= 0 && this.accept("R")) return () => resolve(number, generation);
    this.position = position;
    return number;
  }

  value(): Value | Lazy {
    const byte = this.peek();
    if (byte === SLASH) return this.name();
    if (byte === OPEN) return this.#literalString();
    if (byte === ARRAY) return this.#array();
    if (byte === LESS) return this.accept("<<") ? this.#dictionary() : this.#hexString();
    return this.#numberOrReference();
  }

  /** Passes a header such as `12 0 obj`. */
  objectHeader(): { number: number; generation: number } | undefined {
    const [number, generation] = [this.integer(), this.integer()];
    return generation >= 0 && this.accept("obj") ? { number, generation } : undefined;
  }

  /** Reads what follows an object's header. */
  objectBody(): Value | Lazy {
    if (this.accept("endobj")) return undefined;
    const value = this.value();
    if (!(value instanceof Dictionary) || !this.accept("stream")) return value;
    const stream = new Stream();
    for (const key of value.keys()) stream.set(key, () => value.get(key));
    stream.data = this.#streamData(value.get("Length"));
    stream.delete("Length");
    return stream;
  }

  #streamData(length: Value): Uint8Array {
    const { bytes } = this;
    let start = this.position;
    while (bytes[start] === 0x20) start++;
    if (bytes[start] === CR) start++;
    if (bytes[start] === LF) start++;
    if (typeof length === "number" && length >= 0) {
      this.position = start + length;
      if (this.accept("endstream")) return bytes.subarray(start, start + length);
    }
    // A wrong length is common in files that were edited as text.
    for (let end = bytes.indexOf(code("e"), start); end >= 0; end = bytes.indexOf(code("e"), end + 1)) {
      this.position = end;
      if (this.accept("endstream")) return bytes.subarray(start, end);
      if (this.accept("endobj")) break;
    }
    throw new PdfSyntaxError("A stream has no end.");
  }
}

/** All that looks like a name in a content stream. It may find too many, but misses none. */
export function namesIn(content: Uint8Array): Set<string> {
  const names = new Set<string>();
  const parser = new Parser(content);
  for (let at = content.indexOf(code("/")); at >= 0; at = content.indexOf(code("/"), parser.position)) {
    parser.position = at;
    names.add(parser.name());
  }
  return names;
}
