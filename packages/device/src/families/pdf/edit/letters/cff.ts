import { ascending, type Bytes, byKey, numberIn, packed, present, range, zeros } from "./bytes.ts";
import { type GlyphNeeds, needsOf, numberOf } from "./cff-glyphs.ts";
import { STANDARD_NAMES, standardName, type Usage, wantedGlyphs } from "./glyph-names.ts";
import { tablesOf } from "./truetype.ts";

/** The operands of each operator, as they are written. */
type Settings = Map<Bytes, Bytes[]>;
type Places = [operator: Bytes, numbers: number[]][];

const [CHARSET, ENCODING, GLYPHS, PRIVATE, SUBROUTINES] = ["\x0f", "\x10", "\x11", "\x12", "\x13"];
const [IS_CID, FONTS, FONT_OF_GLYPH] = ["\x0c\x1e", "\x0c\x24", "\x0c\x25"];
const [ESCAPE, LAST_OPERATOR, SHORT_NUMBER, LONG_NUMBER, REAL_NUMBER] = [12, 21, 28, 29, 30];
const [EMPTY_GLYPH, EMPTY_SUBROUTINE] = ["\x0e", "\x0b"];

function settingsIn(data: Bytes): Settings {
  const settings: Settings = new Map();
  for (let [at, operands]: [number, Bytes[]] = [0, []]; at < data.length; ) {
    const byte = data.charCodeAt(at);
    let size = byte === LONG_NUMBER ? 5 : byte === SHORT_NUMBER ? 3 : byte > 246 || byte === ESCAPE ? 2 : 1;
    // A real number ends with the half byte 15.
    while (byte === REAL_NUMBER && numberIn(data, at + size - 1, 1) % 16 !== 15) size++;
    if (byte > LAST_OPERATOR) operands.push(data.slice(at, at + size));
    else settings.set(data.slice(at, at + size), operands.splice(0));
    at += size;
  }
  return settings;
}

/** Each place takes five bytes, so the length does not depend on it. */
function writtenSettings(settings: Settings, places: Places): Bytes {
  const all = new Map(settings);
  for (const [key, numbers] of places)
    all.set(
      key,
      numbers.map((each) => `\x1d${packed([each], 4)}`),
    );
  return [...all].map(([key, operands]) => operands.join("") + key).join("");
}

function writtenIndex(items: Bytes[]): Bytes {
  const offsets = [1];
  for (const { length } of items) offsets.push(present(offsets.at(-1)) + length);
  const size = present(offsets.at(-1)) < 2 ** 16 ? 2 : 4;
  return items.length > 0
    ? packed([items.length]) + packed([size], 1) + packed(offsets, size) + items.join("")
    : zeros(2);
}

const placeOf = (settings: Settings, key: Bytes): number => numberOf(settings.get(key)?.at(-1) ?? "\x8b");

function only(subroutines: Bytes[], called: number[]): Bytes {
  const used = new Set(called);
  return writtenIndex(subroutines.map((each, at) => (used.has(at) ? each : EMPTY_SUBROUTINE)));
}

/** Writes a CFF font with some of its glyphs. */
export class Cff {
  readonly #data: Bytes;
  #at: number;
  readonly #names: Bytes[];
  readonly #top: Settings;
  readonly #strings: Bytes[];
  readonly #shared: Bytes[];
  readonly #glyphs: Bytes[];
  readonly #isCid: boolean;
  readonly #fonts: { font: Settings; settings: Settings; own: Bytes[] }[];
  /** For each glyph: its CID, or the number of its name. */
  readonly #charset: number[];
  readonly #fontOf: Bytes;
  readonly #glyphNames: string[];
  readonly #codes: Map<number, number>;

  constructor(file: Bytes) {
    // An OpenType font has it as a table.
    const data = file.startsWith("OTTO") ? present(tablesOf(file).get("CFF ")) : file;
    [this.#data, this.#at] = [data, numberIn(data, 2, 1)];
    [this.#names, this.#top] = [this.#index(), settingsIn(present(this.#index()[0]))];
    [this.#strings, this.#shared] = [this.#index(), this.#index()];
    this.#glyphs = this.#index(placeOf(this.#top, GLYPHS));
    this.#isCid = this.#top.has(IS_CID);
    this.#fonts = (this.#isCid ? this.#index(placeOf(this.#top, FONTS)).map(settingsIn) : [this.#top]).map((font) => {
      const [size = 0, at = 0] = present(font.get(PRIVATE)).map(numberOf);
      const settings = settingsIn(data.slice(at, at + size));
      const offset = placeOf(settings, SUBROUTINES);
      return { font, settings, own: offset ? this.#index(at + offset) : [] };
    });
    this.#charset = this.#readCharset().slice(0, this.#glyphs.length);
    this.#fontOf = this.#readFontsOfGlyphs();
    const names = [...STANDARD_NAMES, ...this.#strings];
    this.#glyphNames = this.#isCid ? [] : this.#charset.map((each) => present(names[each]));
    this.#codes = this.#readEncoding();
  }

  #take(size: number): number {
    this.#at += size;
    return numberIn(this.#data, this.#at - size, size);
  }

  #index(at = this.#at): Bytes[] {
    this.#at = at;
    const count = this.#take(2);
    if (count === 0) return [];
    const size = this.#take(1);
    const offsets = range(count + 1).map(() => this.#take(size) - 1);
    if (size > 4 || offsets.some((offset, index) => offset < (offsets[index - 1] ?? 0))) {
      throw new RangeError("The items overlap.");
    }
    const base = this.#at;
    this.#at += present(offsets.at(-1));
    return offsets.slice(1).map((end, index) => this.#data.slice(base + present(offsets[index]), base + end));
  }

  #readCharset(): number[] {
    this.#at = placeOf(this.#top, CHARSET);
    if (this.#at === 0) return range(this.#glyphs.length);
    if (this.#at <= 2) throw new RangeError("The font has the glyphs of an expert set.");
    const [kind, charset] = [this.#take(1), [0]];
    if (kind > 2) throw new RangeError("The list of glyphs has an unknown format.");
    while (charset.length < this.#glyphs.length) {
      const first = this.#take(2);
      for (const each of range(this.#take(kind) + 1, first)) charset.push(each);
    }
    return charset;
  }

  #readFontsOfGlyphs(): Bytes {
    const { length } = this.#glyphs;
    this.#at = placeOf(this.#top, FONT_OF_GLYPH);
    if (this.#at === 0) return zeros(length);
    if (this.#take(1) === 0) return this.#data.slice(this.#at, this.#at + length);
    const runs = range(this.#take(2)).map(() => ({ start: this.#take(2), font: this.#take(1) }));
    return runs
      .map(({ start, font }, at) => packed([font], 1).repeat((runs[at + 1]?.start ?? length) - start))
      .join("");
  }

  /** The glyph of each code, where the font has an encoding of its own. */
  #readEncoding(): Map<number, number> {
    this.#at = this.#isCid ? 0 : placeOf(this.#top, ENCODING);
    if (this.#at === 1) throw new RangeError("The font has the codes of an expert set.");
    if (this.#at === 0) return new Map();
    const kind = this.#take(1);
    const codes = range(this.#take(1)).flatMap(() => {
      const first = this.#take(1);
      return range(this.#take(kind & 1) + 1, first);
    });
    const glyphs = new Map(codes.slice(0, this.#glyphs.length - 1).map((code, at) => [code, at + 1]));
    for (let extra = kind > 127 ? this.#take(1) : 0; extra > 0; extra--) {
      const [code, glyph] = [this.#take(1), this.#charset.indexOf(this.#take(2))];
      if (glyph >= 0) glyphs.set(code, glyph);
    }
    return glyphs;
  }

  #needs(glyph: number): GlyphNeeds {
    const { own } = present(this.#fonts[this.#fontOf.charCodeAt(glyph)]);
    return needsOf(present(this.#glyphs[glyph]), { own, shared: this.#shared });
  }

  #withParts(glyphs: number[]): Set<number> {
    const parts = glyphs.flatMap((glyph) => this.#needs(glyph).parts);
    return new Set([0, ...glyphs, ...parts.map((code) => Math.max(0, this.#glyphNames.indexOf(standardName(code))))]);
  }

  /** For a simple font. Also returns the names of its glyphs. */
  withNames(usage: Usage): { data: Bytes; names: string[] } {
    const nameOf = (glyph = 0): string => present(this.#glyphNames[glyph]);
    const wanted = wantedGlyphs(this.#glyphNames, (code) => nameOf(this.#codes.get(code)), usage);
    const kept = this.#withParts(range(this.#glyphs.length).filter((glyph) => wanted.has(nameOf(glyph))));
    // The format lists the codes of the first glyphs.
    const encoded = byKey(this.#codes).flatMap(([, glyph]) => (kept.has(glyph) ? [glyph] : []));
    const named = [...kept].sort((one, other) => ascending(nameOf(one), nameOf(other)));
    return { data: this.#written([...new Set([0, ...encoded, ...named])], kept), names: named.map(nameOf) };
  }

  /** For a composite font. Also returns the CIDs that it has. */
  withCids(wanted: Set<number>): { data: Bytes; cids: number[] } {
    const cidOf = (glyph: number): number => (this.#isCid ? present(this.#charset[glyph]) : glyph);
    const kept = this.#withParts(range(this.#glyphs.length).filter((glyph) => wanted.has(cidOf(glyph))));
    const order = this.#isCid ? [...kept] : range(Math.max(...kept) + 1);
    return { data: this.#written(order, kept), cids: order.map(cidOf) };
  }

  #writtenEncoding(order: number[], kept: Set<number>): Bytes {
    const codes = [...this.#codes].filter(([, glyph]) => kept.has(glyph));
    const codeOf = new Map(codes.map(([code, glyph]) => [glyph, code]));
    const all = [...order.slice(1).map((glyph) => codeOf.get(glyph) ?? -1), -1];
    const listed = all.slice(0, all.indexOf(-1));
    const extra = codes.flatMap(([code, glyph]) =>
      listed.includes(code) ? [] : code * 2 ** 16 + present(this.#charset[glyph]),
    );
    if (extra.length === 0) return packed([0, listed.length, ...listed], 1);
    return packed([128, listed.length, ...listed, extra.length], 1) + packed(extra, 3);
  }

  #written(order: number[], kept: Set<number>): Bytes {
    const needs = [...kept].map((glyph) => ({ font: this.#fontOf.charCodeAt(glyph), ...this.#needs(glyph) }));
    const charset = order.slice(1).map((glyph) => (kept.has(glyph) ? present(this.#charset[glyph]) : 0));
    const gone = new Set(this.#isCid ? [] : this.#charset.filter((name) => !charset.includes(name)));
    const strings = this.#strings.map((each, at) => (gone.has(at + STANDARD_NAMES.length) ? "_" : each));
    const shared = only(
      this.#shared,
      needs.flatMap(({ shared }) => shared),
    );
    const tables = new Map([
      [CHARSET, zeros(1) + packed(charset)],
      [GLYPHS, writtenIndex(order.map((glyph) => (kept.has(glyph) ? present(this.#glyphs[glyph]) : EMPTY_GLYPH)))],
    ]);
    if (this.#isCid) tables.set(FONT_OF_GLYPH, zeros(1) + order.map((glyph) => this.#fontOf[glyph]).join(""));
    else if (placeOf(this.#top, ENCODING)) tables.set(ENCODING, this.#writtenEncoding(order, kept));
    const privates = this.#fonts.map(({ font, settings, own }, at) => {
      const size = writtenSettings(settings, [[SUBROUTINES, [0]]]).length;
      const written = writtenSettings(settings, settings.has(SUBROUTINES) ? [[SUBROUTINES, [size]]] : []);
      return {
        font,
        written,
        own: only(
          own,
          needs.flatMap((each) => (each.font === at ? each.own : [])),
        ),
      };
    });

    const laidOut = (start: number): [head: Bytes, body: Bytes] => {
      let [body, places, fonts]: [Bytes, Places, Bytes[]] = ["", [], []];
      for (const [key, table] of tables) {
        places.push([key, [start + body.length]]);
        body += table;
      }
      for (const { font, written, own } of privates) {
        const place: Places = [[PRIVATE, [written.length, start + body.length]]];
        if (this.#isCid) fonts.push(writtenSettings(font, place));
        else places.push(...place);
        body += written + own;
      }
      if (this.#isCid) places.push([FONTS, [start + body.length]]);
      const indexes = [this.#names, [writtenSettings(this.#top, places)], strings].map(writtenIndex);
      return [`\x01\x00\x04\x04${indexes.join("")}${shared}`, body + (this.#isCid ? writtenIndex(fonts) : "")];
    };
    return laidOut(laidOut(0)[0].length).join("");
  }
}
