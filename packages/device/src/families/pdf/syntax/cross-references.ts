import { Dictionary, itemsAt, numberAt, Stream } from "./objects.ts";
import { Parser, PdfSyntaxError } from "./parser.ts";

/** An object is at an offset of the file, or inside an object stream. Null marks one that was deleted. */
export type Location = { offset: number; generation: number } | { container: number } | null;

export interface CrossReferences {
  locations: Map<number, Location>;
  trailer: Dictionary;
}

type Section = { entries: [number, Location][]; trailer: Dictionary };
type Decode = (stream: Stream) => Uint8Array;

function readTable(parser: Parser): Section {
  const entries: Section["entries"] = [];
  while (!parser.accept("trailer")) {
    const [first, count] = [parser.integer(), parser.integer()];
    if (count < 0) throw new PdfSyntaxError("The table has no trailer.");
    for (let number = first; number < first + count; number++) {
      const [offset, generation] = [parser.integer(), parser.integer()];
      const isUsed = parser.accept("n");
      if (!isUsed && !parser.accept("f")) throw new PdfSyntaxError("The table has a wrong row.");
      // macOS marks unused objects with the offset 0.
      entries.push([number, isUsed && offset > 0 ? { offset, generation } : null]);
    }
  }
  const trailer = parser.value();
  if (!(trailer instanceof Dictionary)) throw new PdfSyntaxError("The trailer is not a dictionary.");
  return { entries, trailer };
}

function readStream(parser: Parser, decode: Decode): Section {
  const trailer = parser.objectHeader() && parser.objectBody();
  if (!(trailer instanceof Stream) || trailer.get("Type") !== "XRef") throw new PdfSyntaxError("No table is here.");
  const data = decode(trailer);
  const widths = itemsAt(trailer, "W").map(Number);
  const ranges = (trailer.has("Index") ? itemsAt(trailer, "Index") : [0, trailer.get("Size")]).map(Number);
  const entries: Section["entries"] = [];
  let position = 0;
  function field(width: number): number {
    if (!(position + width <= data.length)) throw new PdfSyntaxError("The table is too short.");
    let value = 0;
    for (const end = position + width; position < end; position++) value = value * 256 + (data[position] ?? 0);
    return value;
  }
  if (!widths[1] || widths.some((width) => width < 0)) throw new PdfSyntaxError("The table has no offsets.");
  for (let range = 0; range < ranges.length; range += 2) {
    const [first = 0, count = 0] = ranges.slice(range, range + 2);
    for (let number = first; number < first + count; number++) {
      const [kind, place = 0, generation = 0] = widths.map(field);
      const isInFile = (kind === 1 || widths[0] === 0) && place > 0;
      entries.push([number, isInFile ? { offset: place, generation } : kind === 2 ? { container: place } : null]);
    }
  }
  return { entries, trailer };
}

/** Reads the tables of all revisions, from the newest one at `start`. Throws if one of them is wrong. */
export function readCrossReferences(file: Parser, start: number, decode: Decode): CrossReferences {
  const at = (offset: number): Parser => new Parser(file.bytes, offset, file.resolve);
  const locations = new Map<number, Location>();
  const trailers = new Map<number, Dictionary>();
  for (let offset: number | undefined = start; offset && !trailers.has(offset); ) {
    const parser = at(offset);
    const { entries, trailer }: Section = parser.accept("xref") ? readTable(parser) : readStream(parser, decode);
    // Word lists its compressed objects in a second table, and marks them as deleted in the first.
    const hidden = numberAt(trailer, "XRefStm");
    const more = hidden ? readStream(at(hidden), decode).entries : [];
    for (const [number, location] of [...entries.filter(([, used]) => used), ...more, ...entries]) {
      if (!locations.has(number)) locations.set(number, location);
    }
    trailers.set(offset, trailer);
    offset = numberAt(trailer, "Prev");
  }
  for (const [number, location] of locations) {
    if (location && "offset" in location && at(location.offset).objectHeader()?.number !== number) {
      throw new PdfSyntaxError("An object is not where the table says.");
    }
  }
  return { locations, trailer: trailers.get(start) ?? new Dictionary() };
}

/** Finds the objects of a file whose tables are wrong. A later object replaces an earlier one with its number. */
export function rebuildCrossReferences(file: Parser, membersOf: (container: Stream) => number[]): CrossReferences {
  const text = new TextDecoder("latin1").decode(file.bytes);
  const starts = /(?<!\d)\d{1,10}\s{1,9}\d{1,5}\s{1,9}obj\b|\btrailer(?=\s*<<)/g;
  const found: [number, Location, Stream?][] = [];
  let trailer = new Dictionary();
  for (let match = starts.exec(text); match; match = starts.exec(text)) {
    const parser = new Parser(file.bytes, match.index, file.resolve);
    const header = parser.accept("trailer") ? undefined : parser.objectHeader();
    const value = parser.objectBody();
    starts.lastIndex = parser.position;
    const type = value instanceof Stream && value.get("Type");
    if (value instanceof Dictionary && (!header || type === "XRef") && value.keys().includes("Root")) trailer = value;
    const container = value instanceof Stream && type === "ObjStm" ? value : undefined;
    if (header) found.push([header.number, { offset: match.index, generation: header.generation }, container]);
  }
  const locations = new Map<number, Location>();
  const isEncrypted = trailer.keys().includes("Encrypt");
  for (const [number, location, container] of found) {
    locations.set(number, location);
    for (const member of container && !isEncrypted ? membersOf(container) : [])
      locations.set(member, { container: number });
  }
  return { locations, trailer };
}
