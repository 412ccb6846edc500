import type { Zlib } from "./filters.ts";
import { Dictionary, INDIRECT_ARRAYS, PdfString, Stream, type Value } from "./objects.ts";

const FIRST_VERSION_WITH_OBJECT_STREAMS = "1.5";
const OBJECTS_IN_A_STREAM = 200;
/** Higher levels take twice as long, and save little. */
const DEFLATE_LEVEL = 3;
const [IN_FILE, IN_STREAM] = [1, 2];

export interface PdfDocument {
  version: string;
  root: Dictionary;
  info?: Dictionary;
  zlib: Zlib;
}

const hexOf = (byte: string): string => byte.charCodeAt(0).toString(16).padStart(2, "0");
const nameOf = (name: string): string =>
  /^\w*$/.test(name) ? `/${name}` : `/${name.replace(/[^!-~]|[#%()/<>[\]{}]/g, (byte) => `#${hexOf(byte)}`)}`;
const stringOf = ({ bytes }: PdfString): string =>
  /^[ -~]*$/.test(bytes) ? `(${bytes.replace(/[()\\]/g, "\\$&")})` : `<${bytes.replace(/./gs, hexOf)}>`;
/** PDF has no exponents. */
const numberOf = (number: number): string =>
  `${number}`.includes("e")
    ? number.toLocaleString("en", { useGrouping: false, maximumFractionDigits: 20 })
    : `${number}`;

/** Gives each indirect object its number when it is first referred to. All that it writes is ASCII. */
class Numbering {
  readonly numbers = new Map<Dictionary | Value[], number>();
  count = 1;

  textOf(value: Value): string {
    if (typeof value === "string") return nameOf(value);
    if (typeof value === "number") return numberOf(value);
    if (typeof value !== "object") return `${value ?? null}`;
    if (value instanceof PdfString) return stringOf(value);
    if (!(Array.isArray(value) ? INDIRECT_ARRAYS.has(value) : value.isIndirect)) return this.bodyOf(value);
    if (!this.numbers.has(value)) this.numbers.set(value, this.count++);
    return `${this.numbers.get(value)} 0 R`;
  }

  bodyOf(value: Dictionary | Value[]): string {
    if (Array.isArray(value)) return `[${value.map((item) => this.textOf(item)).join(" ")}]`;
    let text = "<<";
    for (const key of value.keys()) {
      const item = value.get(key);
      if (item !== undefined) text += `${nameOf(key)} ${this.textOf(item)}`;
    }
    return value instanceof Stream ? `${text}/Length ${value.data.length}>>` : `${text}>>`;
  }
}

class Writer {
  readonly chunks: Uint8Array[] = [];
  readonly #numbering = new Numbering();
  readonly #encoder = new TextEncoder();
  /** The rows of the cross-reference table, by object number. */
  readonly #rows: [kind: number, place: number, index: number][] = [[0, 0, 0xffff]];
  #waiting: { number: number; text: string }[] = [];
  #size = 0;

  constructor(readonly zlib: Zlib) {}

  #write(data: string | Uint8Array): void {
    const chunk = typeof data === "string" ? this.#encoder.encode(data) : data;
    this.chunks.push(chunk);
    this.#size += chunk.length;
  }

  #writeObject(number: number, value: Dictionary | Value[]): void {
    this.#rows[number] = [IN_FILE, this.#size, 0];
    const start = `${number} 0 obj\n${this.#numbering.bodyOf(value)}\n`;
    const parts =
      value instanceof Stream ? [`${start}stream\n`, value.data, "\nendstream\nendobj\n"] : [`${start}endobj\n`];
    for (const part of parts) this.#write(part);
  }

  #deflated(entries: Record<string, Value>, data: Uint8Array): Stream {
    const stream = new Stream({ ...entries, Filter: "FlateDecode" });
    stream.data = this.zlib.deflate(data, { level: DEFLATE_LEVEL });
    return stream;
  }

  #writeObjectStream(): void {
    if (this.#waiting.length === 0) return;
    const container = this.#numbering.count++;
    let [offsets, bodies] = ["", ""];
    for (const [index, { number, text }] of this.#waiting.entries()) {
      this.#rows[number] = [IN_STREAM, container, index];
      offsets += `${number} ${bodies.length} `;
      bodies += `${text}\n`;
    }
    const entries = { Type: "ObjStm", N: this.#waiting.length, First: offsets.length };
    this.#writeObject(container, this.#deflated(entries, this.#encoder.encode(offsets + bodies)));
    this.#waiting = [];
  }

  #writeTableStream(trailer: Record<string, Value>): void {
    const number = this.#numbering.count++;
    this.#rows[number] = [IN_FILE, this.#size, 0];
    const table = new DataView(new ArrayBuffer(this.#rows.length * 7));
    for (const [row, [kind, place, index]] of this.#rows.entries()) {
      table.setUint8(row * 7, kind);
      table.setUint32(row * 7 + 1, place);
      table.setUint16(row * 7 + 5, index);
    }
    const entries = { ...trailer, Type: "XRef", Size: this.#rows.length, W: [1, 4, 2] };
    this.#writeObject(number, this.#deflated(entries, new Uint8Array(table.buffer)));
  }

  #writeTable(trailer: Record<string, Value>): void {
    const padded = (number: number, digits: number): string => `${number}`.padStart(digits, "0");
    const rows = this.#rows.map(
      ([kind, place, age]) => `${padded(place, 10)} ${padded(age, 5)} ${kind ? "n" : "f"} \n`,
    );
    const dictionary = this.#numbering.bodyOf(new Dictionary({ ...trailer, Size: rows.length }));
    this.#write(`xref\n0 ${rows.length}\n${rows.join("")}trailer\n${dictionary}\n`);
  }

  writeDocument({ version, root, info }: PdfDocument): void {
    const isCompact = version >= FIRST_VERSION_WITH_OBJECT_STREAMS;
    // The second line tells other programs that the file is not text.
    this.#write(`%PDF-${version}\n%éé\n`);
    for (const top of [root, info]) if (top) this.#numbering.textOf(Object.assign(top, { isIndirect: true }));
    // The map grows while it is walked.
    for (const [value, number] of this.#numbering.numbers) {
      if (!isCompact || value instanceof Stream) this.#writeObject(number, value);
      else if (this.#waiting.push({ number, text: this.#numbering.bodyOf(value) }) === OBJECTS_IN_A_STREAM) {
        this.#writeObjectStream();
      }
    }
    this.#writeObjectStream();
    const id = new PdfString(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(16))));
    const [start, trailer] = [this.#size, { Root: root, Info: info, ID: [id, id] }];
    if (isCompact) this.#writeTableStream(trailer);
    else this.#writeTable(trailer);
    this.#write(`startxref\n${start}\n%%EOF\n`);
  }
}

/** Returns the file in chunks. It has only the objects that can be reached, and no earlier revisions. */
export function writePdf(document: PdfDocument): Uint8Array[] {
  const writer = new Writer(document.zlib);
  writer.writeDocument(document);
  return writer.chunks;
}
