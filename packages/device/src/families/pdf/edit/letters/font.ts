import { needsServer } from "../../../../errors.ts";
import { decode, type Zlib } from "../../syntax/filters.ts";
import { type Dictionary, dictionariesAt, entry, Stream, type Value } from "../../syntax/objects.ts";
import { ascending, type Bytes, byKey, fromArray, range, toArray } from "./bytes.ts";
import { keepNames, readLetters, readNames, readWidths, writeWidths, writtenLetters } from "./font-tables.ts";
import { letterOf, lettersOfCode } from "./glyph-names.ts";
import type { FontUse } from "./shown-text.ts";
import { TrueType } from "./truetype.ts";

/** Word spacing applies to this code, whichever letter it draws. */
const SPACE = 32;
const ASCII_LETTERS = range(58, 65);
const ALPHABET = [...range(26, 65), ...range(26, 97)];
export const SUBSET_TAG = /^[A-Z]{6}\+/;

export const cannotTrim = (): Error => needsServer("Taking the letters of removed pages out of this PDF's fonts");

/** Reads each font once, for all the parts of a split. */
export class FontFiles {
  readonly #known = new Map<Uint8Array, unknown>();

  constructor(readonly zlib: Zlib) {}

  /** Viewers draw many fonts that break the rules. What cannot be read here stays as it is. */
  read<Parsed>(stream: Value, parse: (data: Bytes) => Parsed): Parsed | undefined {
    if (!(stream instanceof Stream)) return undefined;
    if (!this.#known.has(stream.data)) {
      try {
        this.#known.set(stream.data, parse(fromArray(decode(stream, this.zlib))));
      } catch {
        this.#known.set(stream.data, undefined);
      }
    }
    return this.#known.get(stream.data) as Parsed | undefined;
  }

  written(data: Bytes, entries?: Record<string, Value>): Stream {
    return Object.assign(new Stream({ ...entries, Filter: "FlateDecode" }), { data: this.zlib.deflate(toArray(data)) });
  }
}

/** What a PDF says about a font, and the codes that it shows in it. */
export class Font {
  readonly font: Dictionary;
  readonly isSimple: boolean;
  /** A composite font has its widths and its file in the font that it holds. */
  face: Dictionary;
  readonly key?: string;
  readonly file: Value;
  readonly names: Map<number, string>;
  readonly codes: Set<number>;
  newCodes: Map<number, number>;
  readonly #letters: Map<number, Bytes>;
  readonly #widths: Map<number, Value>;

  constructor(
    readonly use: FontUse,
    readonly files: FontFiles,
  ) {
    [this.font, this.isSimple] = [use.font, use.codeLength === 1];
    this.face = dictionariesAt(this.font, "DescendantFonts")[0] ?? this.font;
    this.key = ["FontFile", "FontFile2", "FontFile3"].find(
      (key) => entry(this.face, "FontDescriptor", key) instanceof Stream,
    );
    this.file = this.key && entry(this.face, "FontDescriptor", this.key);
    this.#letters = files.read(this.font.get("ToUnicode"), readLetters) ?? new Map();
    [this.#widths, this.names] = [readWidths(this.face), readNames(this.font)];
    // Readers measure the gaps between words by the space.
    this.codes = new Set([...use.codes, ...[SPACE, 1, 3].filter((code) => this.#letters.get(code) === "\0 ")]);
    this.newCodes = new Map([...this.codes].map((code) => [code, code]));
  }

  /** Whether the glyphs that it needs are known. */
  get isKnown(): boolean {
    // A field cannot count on a subset for its new entries, unless that has the whole alphabet.
    const hasAlphabet = this.isSimple && ALPHABET.every((code) => this.#widths.get(code));
    if (this.use.isOpenEnded && (!this.isSubset || hasAlphabet)) return false;
    if (this.isSimple || /^Identity-[HV]$/.test(`${this.font.get("Encoding")}`)) return true;
    if (this.isSubset) throw cannotTrim();
    return false;
  }

  /** Its codes follow each other without gaps, and its letters are out of order. */
  get isNumberedByUse(): boolean {
    if (this.font.get("Encoding") !== (this.isSimple ? undefined : "Identity-H") || this.key !== "FontFile2")
      return false;
    const codes = [...new Set([...this.#letters.keys(), ...this.#widths.keys()])];
    const texts = byKey(this.#letters).flatMap(([code, text]) => (code && text !== "\0 " ? [text] : []));
    return codes.every((code) => code <= codes.length + 2) && texts.some((text, at) => text < (texts[at - 1] ?? ""));
  }

  get isSubset(): boolean {
    const names = [this.face.get("BaseFont"), entry(this.face, "FontDescriptor", "FontName")];
    if (names.some((name) => SUBSET_TAG.test(`${name}`)) || this.font.has("CharProcs") || this.isNumberedByUse)
      return true;
    return this.key === "FontFile2" && Boolean(this.files.read(this.file, (data) => new TrueType(data))?.isMostlyEmpty);
  }

  sortedCodes(): Map<number, number> {
    const textOf = (code: number): Bytes => this.#letters.get(code) ?? "";
    const order = [...this.codes].sort((one, other) => ascending(textOf(one), textOf(other)) || one - other);
    let next = Number(this.codes.size < 255);
    return new Map(
      order.map((code) => {
        if (this.isSimple && next === SPACE) next++;
        return [code, code === (this.isSimple ? SPACE : 0) ? code : next++];
      }),
    );
  }

  glyphsIn(program: TrueType): Map<number, number[]> {
    const table = this.face.get("CIDToGIDMap");
    const numbers = table instanceof Stream ? decode(table, this.files.zlib) : undefined;
    const glyphOf = (cid: number): number =>
      numbers ? (numbers[2 * cid] ?? 0) * 256 + (numbers[2 * cid + 1] ?? 0) : cid;
    return new Map(
      [...this.codes].map((code) => [code, this.isSimple ? this.#lookUp(code, program) : [glyphOf(code)]]),
    );
  }

  #lookUp(code: number, program: TrueType): number[] {
    const name = this.names.get(code);
    const letters = name ? letterOf(name) : lettersOfCode(code);
    if (letters === undefined) throw cannotTrim();
    const glyphs = program.glyphsOf(code, letters.replace("\xa0", "\xa0 ").replace("\xad", "\xad-"));
    if (glyphs.length > 0 || !(name || program.cmaps.size === 0 || code > SPACE)) return glyphs;
    throw new RangeError("Viewers guess this glyph, each in its own way.");
  }

  #kept<Item>(table: Map<number, Item>): Map<number, Item> {
    return new Map(
      [...table].flatMap(([old, item]) => (this.newCodes.has(old) ? [[this.newCodes.get(old) ?? old, item]] : [])),
    );
  }

  writeTables(): void {
    const [letters, widths] = [this.#kept(this.#letters), this.#kept(this.#widths)];
    if ([...this.#letters].some(([code, text]) => letters.get(code) !== text)) {
      this.font.set("ToUnicode", this.files.written(writtenLetters(letters, this.use.codeLength)));
    }
    // Word gives widths only to the letters in use, even in a font that it does not embed.
    if (this.isSimple && !this.isSubset && !ASCII_LETTERS.some((code) => this.#widths.get(code) === 0)) return;
    if (this.isSimple && this.#widths.has(SPACE)) widths.set(SPACE, this.#widths.get(SPACE));
    writeWidths(this.face, widths);
    keepNames(this.font, this.names, this.codes);
  }
}
