import { type Dictionary, dictionaryAt, PdfString, Stream, type Value } from "../../syntax/objects.ts";
import { addTo } from "../source.ts";
import { fromArray, numberIn, packed, present, range } from "./bytes.ts";
import { Cff } from "./cff.ts";
import { cannotTrim, Font, type FontFiles, SUBSET_TAG } from "./font.ts";
import { ownCopy } from "./font-tables.ts";
import { ShownText } from "./shown-text.ts";
import { MACINTOSH, SYMBOL_BASE, TrueType, WINDOWS_SYMBOL } from "./truetype.ts";
import { Type1 } from "./type1.ts";

const TRUETYPE_TAGS = ["\0\x01\0\0", "true"];

const descriptorOf = ({ face }: Font): Dictionary => present(dictionaryAt(face, "FontDescriptor"));
const upTo = (numbers: Iterable<number>): number[] => range(Math.max(0, ...numbers) + 1);
const hasGlyphTable = ({ face }: Font): boolean => face.get("CIDToGIDMap") instanceof Stream;

function writeCidSet(font: Font, cids: number[]): void {
  if (!descriptorOf(font).has("CIDSet")) return;
  const bits = new Uint8Array((Math.max(...cids) >> 3) + 1);
  for (const cid of cids) bits[cid >> 3] = (bits[cid >> 3] ?? 0) | (0x80 >> (cid % 8));
  descriptorOf(font).set("CIDSet", font.files.written(fromArray(bits)));
}

function trimTrueType(fonts: Font[], program: TrueType): Stream {
  const first = present(fonts[0]);
  let [glyphs, cmaps] = [fonts.map((font) => font.glyphsIn(program)), program.cmaps];
  const recodes = fonts.length === 1 && first.isNumberedByUse && !first.use.isInherited;
  const newCodes = recodes ? first.sortedCodes() : first.newCodes;
  if (recodes) {
    const own = [...newCodes].flatMap(([old, code]) =>
      (glyphs[0]?.get(old) ?? []).slice(0, 1).map((glyph) => ({ code, glyph })),
    );
    const from = (base: number): Map<number, number> => new Map(own.map(({ code, glyph }) => [base + code, glyph]));
    glyphs = [new Map(own.map(({ code, glyph }) => [code, [glyph]]))];
    cmaps = new Map();
    if (first.isSimple) cmaps.set(MACINTOSH, from(0)).set(WINDOWS_SYMBOL, from(SYMBOL_BASE));
  }
  // A composite font's codes are often its glyphs' numbers, and readers without a table of letters rely on that.
  const isSorted = recodes || fonts.every(({ isSimple }) => isSimple);
  const numbers = program.numbering(
    glyphs.flatMap((used) => [...used.values()].flat()),
    isSorted,
  );
  const data = program.written(numbers, cmaps);
  first.newCodes = newCodes;
  for (const [at, font] of fonts.entries()) {
    const [used, isMapped] = [present(glyphs[at]), !font.isSimple && (recodes || hasGlyphTable(font))];
    const cids = upTo(isMapped ? used.keys() : numbers.values());
    const glyphOf = (cid: number): number => numbers.get(used.get(cid)?.[0] ?? 0) ?? 0;
    if (isMapped) font.face.set("CIDToGIDMap", font.files.written(packed(cids.map(glyphOf))));
    writeCidSet(font, cids);
  }
  return first.files.written(data, { Length1: data.length });
}

function trimPostScript(fonts: Font[], program: Cff | Type1): Stream | undefined {
  const { files } = present(fonts[0]);
  if (fonts.some(({ isSimple }) => !isSimple)) {
    // Viewers differ in whether they follow a table of glyphs.
    if (program instanceof Type1 || fonts.some((font) => font.isSimple || hasGlyphTable(font))) return undefined;
    const { data, cids } = program.withCids(new Set(fonts.flatMap(({ codes }) => [...codes])));
    for (const font of fonts) writeCidSet(font, cids);
    return files.written(data, { Subtype: "CIDFontType0C" });
  }
  const usage = {
    codes: fonts.flatMap(({ codes, names }) => [...codes].filter((code) => !names.get(code))),
    names: fonts.flatMap(({ codes, names }) => [...codes].flatMap((code) => names.get(code) || [])),
  };
  const trimmed = program instanceof Cff ? program.withNames(usage) : program.written(usage);
  const charSet = new PdfString(trimmed.names.map((name) => (name === ".notdef" ? "" : `/${name}`)).join(""));
  for (const descriptor of fonts.map(descriptorOf)) if (descriptor.has("CharSet")) descriptor.set("CharSet", charSet);
  if ("data" in trimmed) return files.written(trimmed.data, { Subtype: "Type1C" });
  const lengths = trimmed.parts.map(({ length }, at) => [`Length${at + 1}`, length]);
  return files.written(trimmed.parts.join(""), Object.fromEntries(lengths));
}

/** For the fonts that share one file. A whole font tells nothing, and stays for those who edit the text. */
function trimFile(fonts: Font[]): void {
  const { key, file: old, files } = present(fonts[0]);
  if (!key || !fonts.some(({ isSubset }) => isSubset)) return;
  for (const font of fonts) font.face.set("FontDescriptor", ownCopy(descriptorOf(font)));
  const program = files.read(old, (data) => {
    if (key === "FontFile") return new Type1(data);
    return key === "FontFile2" || TRUETYPE_TAGS.includes(data.slice(0, 4)) ? new TrueType(data) : new Cff(data);
  });
  const file = program instanceof TrueType ? trimTrueType(fonts, program) : program && trimPostScript(fonts, program);
  if (!file) return;
  if (program instanceof TrueType && key === "FontFile3") file.set("Subtype", "OpenType");
  // Programs that join PDFs take fonts with the same name for the same. Deflated data ends with its checksum.
  const checksum = numberIn(fromArray(file.data.subarray(-4)), 0, 4);
  const tag = packed(
    range(6).map((place) => 65 + (Math.floor(checksum / 26 ** place) % 26)),
    1,
  );
  const rename = (holder: Dictionary, name: string): unknown =>
    holder.has(name) && holder.set(name, `${tag}+${`${holder.get(name)}`.replace(SUBSET_TAG, "")}`);
  for (const font of fonts) {
    rename(font.font, "BaseFont");
    rename(font.face, "BaseFont");
    rename(descriptorOf(font).set(key, file), "FontName");
  }
}

/**
 * Cuts a PDF's fonts down to the letters that it shows. Many programs number a font's letters in the order of their
 * first use, so the font of a heading spells that heading. Such a TrueType font is also sorted anew. Returns whether
 * that changed some content.
 */
export function trimFonts(root: Dictionary, files: FontFiles): boolean {
  const shown = new ShownText(root, files.zlib);
  const all = [...shown.fonts.values()].map((use) => {
    try {
      return new Font(use, files);
    } catch (error) {
      throw error instanceof RangeError ? cannotTrim() : error;
    }
  });
  const sharing = new Map<Value, Font[]>();
  for (const font of all) addTo(sharing, font.file ?? font.font, font);
  for (const fonts of sharing.values()) {
    const known = fonts.filter(({ isKnown }) => isKnown);
    for (const font of known.filter(({ face, font }) => face !== font)) {
      font.face = ownCopy(font.face);
      font.font.set("DescendantFonts", [font.face]);
    }
    try {
      if (known.length === fonts.length) trimFile(fonts);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
    for (const font of known) font.writeTables();
  }
  const recoded = all.filter(({ newCodes }) => [...newCodes].some(([old, code]) => old !== code));
  const contents = shown.recoded(new Map(recoded.map(({ use, newCodes }) => [use, newCodes])));
  for (const [holder, content] of contents) {
    const written = files.written(content);
    if (holder instanceof Stream) holder.set("Filter", "FlateDecode").set("DecodeParms", undefined).data = written.data;
    else holder.set("Contents", written);
  }
  return contents.length > 0;
}
