import { damagedFile } from "@filewright/protocol/rules/errors";
import {
  type CrossReferences,
  type Location,
  readCrossReferences,
  rebuildCrossReferences,
} from "./cross-references.ts";
import { decode, inflate, type Zlib } from "./filters.ts";
import { Dictionary, INDIRECT_ARRAYS, itemsAt, type Lazy, numberAt, Stream, type Value } from "./objects.ts";
import { Parser, PdfSyntaxError } from "./parser.ts";

const HEADER_WITHIN = 1024;
const USUAL_END = 1024;
/** Some programs pad a file, or append a web page to it. */
const END_WITHIN = 2 ** 20;

const textOf = (bytes: Uint8Array): string => new TextDecoder("latin1").decode(bytes);

/** The offset of the newest cross-reference table, or 0. A file without its end has lost content. */
function startOfTable(bytes: Uint8Array): number {
  const last = textOf(bytes.subarray(-USUAL_END));
  const tail = last.includes("startxref") ? last : textOf(bytes.subarray(-END_WITHIN));
  const keyword = tail.lastIndexOf("startxref");
  const end = Math.max(keyword, tail.lastIndexOf("%%EOF"));
  if (end < 0 || tail.includes(" obj", end)) throw damagedFile("PDF");
  return Number(/^startxref\s+(\d+)/.exec(tail.slice(keyword))?.[1] ?? 0);
}

/**
 * The objects of a PDF. Each is parsed when it is first needed, and streams are not copied.
 * Libraries that parse the whole file take several seconds for 50 MB.
 */
export class PdfFile {
  readonly version: string;
  readonly trailer: Dictionary;
  /** Its cross-reference tables were wrong, so objects may have been destroyed. */
  readonly isRebuilt: boolean = false;
  /** How often a reference led to no object. */
  missingCount = 0;
  readonly bytes: Uint8Array;
  #locations = new Map<number, Location>();
  readonly #objects = new Map<number, Value>();
  readonly #checked = new Set<Stream>();
  readonly #containers = new Map<Stream, { data: Uint8Array; offsets: Map<number, number> }>();

  constructor(
    bytes: Uint8Array,
    readonly zlib: Zlib,
  ) {
    const header = /%PDF-(\d\.\d)/.exec(textOf(bytes.subarray(0, HEADER_WITHIN)));
    if (!header?.[1]) throw damagedFile("PDF");
    this.version = header[1];
    this.bytes = bytes.subarray(header.index);
    const start = startOfTable(this.bytes);
    const file = new Parser(this.bytes, 0, this.#resolve);
    let tables: CrossReferences;
    try {
      tables = readCrossReferences(file, start, (stream) => this.decode(stream));
      if (!tables.trailer.keys().includes("Root")) throw new PdfSyntaxError("The trailer names no catalogue.");
    } catch (error) {
      if (!(error instanceof PdfSyntaxError)) throw error;
      tables = rebuildCrossReferences(file, (container) => [...this.#open(container).offsets.keys()]);
      this.isRebuilt = true;
    }
    this.#locations = tables.locations;
    this.trailer = tables.trailer;
  }

  get objectCount(): number {
    return this.#locations.size;
  }

  decode(stream: Stream): Uint8Array {
    return decode(stream, this.zlib);
  }

  /** Throws if the stream's compressed data is damaged. */
  check(stream: Stream): void {
    if (this.#checked.has(stream)) return;
    if (itemsAt(stream, "Filter")[0] === "FlateDecode") inflate(this.zlib, stream.data, () => {});
    this.#checked.add(stream);
  }

  #open(container: Stream): { data: Uint8Array; offsets: Map<number, number> } {
    const known = this.#containers.get(container);
    if (known) return known;
    const opened = { data: this.decode(container), offsets: new Map<number, number>() };
    const [parser, first = 0] = [new Parser(opened.data), numberAt(container, "First")];
    for (let left = numberAt(container, "N") ?? 0; left > 0; left--) {
      const [number, offset] = [parser.integer(), parser.integer()];
      if (offset < 0) throw new PdfSyntaxError("An object stream has too few offsets.");
      opened.offsets.set(number, first + offset);
    }
    this.#containers.set(container, opened);
    return opened;
  }

  #read(number: number, location: NonNullable<Location>): Value | Lazy {
    if ("offset" in location) {
      const parser = new Parser(this.bytes, location.offset, this.#resolve);
      return parser.objectHeader() && parser.objectBody();
    }
    const container = this.#resolve(location.container, 0);
    const opened = container instanceof Stream ? this.#open(container) : undefined;
    const offset = opened?.offsets.get(number);
    if (!opened || offset === undefined) throw damagedFile("PDF");
    return new Parser(opened.data, offset, this.#resolve).value();
  }

  readonly #resolve = (number: number, generation: number): Value => {
    const location = this.#locations.get(number);
    if (!location || generation !== ("generation" in location ? location.generation : 0)) {
      this.missingCount++;
      return undefined;
    }
    if (!this.#objects.has(number)) {
      // An object that is needed to read itself is null.
      this.#objects.set(number, undefined);
      const read = this.#read(number, location);
      const value = typeof read === "function" ? read() : read;
      if (value instanceof Dictionary) value.isIndirect = true;
      if (Array.isArray(value)) INDIRECT_ARRAYS.add(value);
      this.#objects.set(number, value);
    }
    return this.#objects.get(number);
  };
}
