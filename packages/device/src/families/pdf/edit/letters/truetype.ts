import {
  ascending,
  type Bytes,
  byKey,
  limitedSpans,
  numberIn,
  packed,
  present,
  range,
  type Span,
  zeros,
} from "./bytes.ts";
import { macCode } from "./glyph-names.ts";

/** The glyph of each code, by the platform and encoding of the table. */
export type Cmaps = Map<number, Map<number, number>>;

export const [SYMBOL_BASE, WINDOWS_SYMBOL, MACINTOSH] = [0xf000, 0x3_0000, 0x1_0000];
const COPIED_TABLES = ["cvt ", "fpgm", "prep", "name", "OS/2"];
const MOST_CMAP_ENTRIES = 8000;
/** The flags of a part of a composite glyph. */
const [LONG_OFFSETS, SCALE, MORE_PARTS, TWO_SCALES, MATRIX] = [1, 8, 32, 64, 128];

const withWord = (data: Bytes, at: number, word: number): Bytes =>
  data.slice(0, at) + packed([word]) + data.slice(at + 2);
const padded = (data: Bytes): Bytes => data + zeros(-data.length & 3);

function searchFields(count: number, size: number): number[] {
  const power = 31 - Math.clz32(count);
  return [size << power, power, size * (count - (1 << power))];
}

function cmapEntries(data: Bytes, at: number, span: Span): [code: number, glyph: number][] | undefined {
  const word = (place: number): number => numberIn(data, place);
  const [kind, first] = [word(at), word(at + 6)];
  if (kind === 0) return span(0, 255).map((code) => [code, data.charCodeAt(at + 6 + code)]);
  if (kind === 6) return span(0, word(at + 8) - 1).map((step) => [first + step, word(at + 10 + 2 * step)]);
  if (kind !== 4) return undefined;
  return span(0, first / 2 - 1).flatMap((segment) => {
    const place = at + 16 + 2 * segment;
    const [start, delta, offset] = [word(place + first), word(place + 2 * first), word(place + 3 * first)];
    return span(0, Math.min(word(place - 2), 0xfffe) - start).map((step): [number, number] => {
      const glyph = offset ? word(place + 3 * first + offset + 2 * step) : start + step;
      return [start + step, glyph || !offset ? (glyph + delta) & 0xffff : 0];
    });
  });
}

function writtenCmap(cmaps: Cmaps, numbers: Map<number, number>): Bytes {
  let [header, body] = [packed([0, cmaps.size]), ""];
  for (const [key, glyphs] of byKey(cmaps)) {
    const glyphOf = (code: number): number => numbers.get(glyphs.get(code) ?? 0) ?? 0;
    const codes = [...[...glyphs.keys()].filter(glyphOf).sort(ascending).slice(0, MOST_CMAP_ENTRIES), 0xffff];
    const [deltas, count] = [codes.map((code) => glyphOf(code) - code), codes.length];
    header += packed([key, 4 + 8 * cmaps.size + body.length], 4);
    if (key === MACINTOSH) body += packed([6, 522, 0, 0, 256, ...range(256).map(glyphOf)]);
    else {
      body += packed([4, 16 + 8 * count, 0, 2 * count, ...searchFields(count, 2), ...codes, 0, ...codes, ...deltas]);
      body += zeros(2 * count);
    }
  }
  return header + body;
}

function writtenFont(tables: [tag: string, data: Bytes][]): Bytes {
  let [header, body] = [packed([1, 0, tables.length, ...searchFields(tables.length, 16)]), ""];
  for (const [tag, data] of tables.sort(([one], [other]) => ascending(one, other))) {
    const whole = padded(data);
    let checksum = 0;
    for (let at = 0; at < whole.length; at += 4) checksum = (checksum + numberIn(whole, at, 4)) >>> 0;
    header += tag + packed([checksum, 12 + 16 * tables.length + body.length, data.length], 4);
    body += whole;
  }
  return header + body;
}

export function tablesOf(data: Bytes): Map<string, Bytes> {
  return new Map(
    range(numberIn(data, 4)).map((index) => {
      const at = 12 + 16 * index;
      const start = numberIn(data, at + 8, 4);
      return [data.slice(at, at + 4), data.slice(start, start + numberIn(data, at + 12, 4))];
    }),
  );
}

/** Writes a TrueType font with some of its glyphs. */
export class TrueType {
  readonly cmaps: Cmaps = new Map();
  readonly #tables: Map<string, Bytes>;
  readonly #offsets: number[];

  constructor(data: Bytes) {
    this.#tables = tablesOf(data);
    const [loca, isLong] = [this.#table("loca"), numberIn(this.#table("head"), 50)];
    this.#offsets = range(numberIn(this.#table("maxp"), 4) + 1).map((glyph) =>
      isLong ? numberIn(loca, 4 * glyph, 4) : 2 * numberIn(loca, 2 * glyph),
    );
    if (this.#offsets.some((offset, at, all) => offset < (all[at - 1] ?? 0)))
      throw new RangeError("The glyphs overlap.");
    const cmap = this.#tables.get("cmap") || zeros(4);
    const span = limitedSpans();
    for (const index of range(numberIn(cmap, 2))) {
      const entries = cmapEntries(cmap, numberIn(cmap, 8 + 8 * index, 4), span);
      if (entries) this.cmaps.set(numberIn(cmap, 4 + 8 * index, 4), new Map(entries.filter(([, glyph]) => glyph)));
    }
  }

  /** Word leaves the places of the other glyphs empty, and does not name such a font a subset. */
  get isMostlyEmpty(): boolean {
    return new Set(this.#offsets).size < (this.#offsets.length - 1) / 2;
  }

  #table(tag: string): Bytes {
    return present(this.#tables.get(tag));
  }

  /** All that a viewer might draw for a code of a simple font, which stands for one of these letters. */
  glyphsOf(code: number, letters: string): number[] {
    const tables = [...this.cmaps].sort(
      ([one], [other]) => Number(one !== WINDOWS_SYMBOL) - Number(other !== WINDOWS_SYMBOL),
    );
    return tables.flatMap(([key, glyphs]) => {
      const others = [...letters].map((letter) => (key === MACINTOSH ? macCode(letter) : letter.charCodeAt(0)));
      const codes = [SYMBOL_BASE + code, code, SYMBOL_BASE + 0x100 + code, SYMBOL_BASE + 0x200 + code, ...others];
      return codes.flatMap((each) => glyphs.get(each) ?? []);
    });
  }

  #outline(glyph: number): Bytes {
    return this.#table("glyf").slice(this.#offsets[glyph], present(this.#offsets[glyph + 1]));
  }

  /** The glyphs that an accented letter is made of, and where it names each. */
  *#parts(glyph: number): Generator<[at: number, part: number]> {
    const outline = this.#outline(glyph);
    for (let at = 10, flags = outline.length > at && outline >= "\x80" ? MORE_PARTS : 0; flags & MORE_PARTS; ) {
      flags = numberIn(outline, at);
      yield [at + 2, numberIn(outline, at + 2)];
      at += flags & LONG_OFFSETS ? 8 : 6;
      at += flags & SCALE ? 2 : flags & TWO_SCALES ? 4 : flags & MATRIX ? 8 : 0;
    }
  }

  #metrics(glyph: number): Bytes {
    const [table, full] = [this.#table("hmtx"), numberIn(this.#table("hhea"), 34)];
    const [advance, bearing] = [4 * Math.min(glyph, full - 1), glyph < full ? 4 * glyph + 2 : 2 * (full + glyph)];
    return (table.slice(advance, advance + 2) + table.slice(bearing, bearing + 2)).padEnd(4, "\0");
  }

  /** The new number of each glyph that stays. Sorted by their outlines, glyphs tell nothing of their first use. */
  numbering(glyphs: number[], isSorted: boolean): Map<number, number> {
    const kept = new Set([0, ...glyphs.filter((glyph) => glyph < this.#offsets.length - 1)]);
    for (const glyph of kept) for (const [, part] of this.#parts(glyph)) kept.add(part);
    const order = [...kept].sort(ascending).slice(1);
    if (isSorted) order.sort((one, other) => ascending(this.#outline(one), this.#outline(other)));
    return new Map([0, ...order].map((glyph, at) => [glyph, isSorted ? at : glyph]));
  }

  /** `cmaps` has the glyphs' old numbers. */
  written(numbers: Map<number, number>, cmaps: Cmaps): Bytes {
    let [outlines, offsets, metrics, count] = ["", "", "", 0];
    for (const [glyph, number] of numbers) {
      offsets += packed([outlines.length], 4).repeat(number + 1 - count);
      metrics += zeros(4 * (number - count)) + this.#metrics(glyph);
      count = number + 1;
      let outline = this.#outline(glyph);
      for (const [at, part] of this.#parts(glyph)) outline = withWord(outline, at, present(numbers.get(part)));
      outlines += padded(outline);
    }
    const head = this.#table("head");
    const tables = Object.entries({
      glyf: outlines || zeros(4),
      loca: offsets + packed([outlines.length], 4),
      hmtx: metrics,
      head: withWord(head.slice(0, 8) + zeros(4) + head.slice(12), 50, 1),
      hhea: withWord(this.#table("hhea"), 34, count),
      maxp: withWord(this.#table("maxp"), 4, count),
      // This version has no names of glyphs.
      post: packed([3, 0]) + (this.#tables.get("post") ?? "").slice(4, 32).padEnd(28, "\0"),
    });
    if (cmaps.size > 0) tables.push(["cmap", writtenCmap(cmaps, numbers)]);
    return writtenFont([...tables, ...[...this.#tables].filter(([tag]) => COPIED_TABLES.includes(tag))]);
  }
}
