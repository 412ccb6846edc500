import { Dictionary, dictionaryAt, isDictionary, itemsAt, numberAt, type Value } from "../../syntax/objects.ts";
import { type Bytes, byKey, fromHex, limitedSpans, numberIn, toHex } from "./bytes.ts";

const CMAP_START = `/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def`;
const CMAP_END = "endcmap CMapName currentdict /CMap defineresource pop end end";
const CMAP_BLOCK = 100;
const HEX = String.raw`<([\da-fA-F\s]*)>\s*`;
const [ONE, PAIR, RANGE] = [HEX, HEX + HEX, String.raw`${HEX + HEX}(?:${HEX}|\[([^\]]*)\])`];

const numberOf = (bytes: Bytes): number => numberIn(bytes, 0, bytes.length);

/** A copy that can be changed, since another font may share the original. */
export function ownCopy(original: Dictionary, isIndirect = true): Dictionary {
  const copy = original.keys().reduce((each, key) => each.set(key, original.get(key)), new Dictionary());
  return Object.assign(copy, { isIndirect });
}

/** The letters of each code, in UTF-16. */
export function readLetters(cmap: Bytes): Map<number, Bytes> {
  if (/usecmap|begincid/.test(cmap)) throw new RangeError("The letters are given in another way.");
  const [letters, span] = [new Map<number, Bytes>(), limitedSpans()];
  for (const [, kind, block = ""] of cmap.matchAll(/beginbf(char|range)(.*?)endbf/gs)) {
    for (const match of block.matchAll(new RegExp(kind === "char" ? PAIR : RANGE, "g"))) {
      const [low = "", high = "", text = ""] = match.slice(1, 4).map((digits = "") => fromHex(digits));
      const texts = [...(match[4] ?? "").matchAll(new RegExp(ONE, "g"))].map(([, digits = ""]) => fromHex(digits));
      if (kind === "char") letters.set(numberOf(low), high);
      for (const [step, code] of (kind === "char" ? [] : span(numberOf(low), numberOf(high))).entries()) {
        const end = text.slice(-2);
        const stepped = fromHex(
          (numberOf(end) + step)
            .toString(16)
            .padStart(4, "0")
            .slice(-2 * end.length),
        );
        const letter = text ? text.slice(0, -2) + stepped : texts[step];
        if (letter !== undefined) letters.set(code, letter);
      }
    }
  }
  return letters;
}

export function writtenLetters(letters: Map<number, Bytes>, codeLength: number): Bytes {
  const digits = 2 * codeLength;
  const pairs = byKey(letters).map(([code, text]) => `<${code.toString(16).padStart(digits, "0")}> <${toHex(text)}>`);
  const lines = [CMAP_START, `1 begincodespacerange <${"0".repeat(digits)}> <${"f".repeat(digits)}> endcodespacerange`];
  while (pairs.length > 0) {
    const block = pairs.splice(0, CMAP_BLOCK);
    lines.push(`${block.length} beginbfchar`, ...block, "endbfchar");
  }
  return [...lines, CMAP_END].join("\n");
}

export function readWidths(face: Dictionary): Map<number, Value> {
  const first = numberAt(face, "FirstChar") ?? 0;
  const widths = new Map(itemsAt(face, "Widths").map((width, at) => [first + at, width]));
  const [items, span] = [itemsAt(face, "W"), limitedSpans()];
  for (let at = 0; at < items.length; at += Array.isArray(items[at + 1]) ? 2 : 3) {
    const [low, next, width] = items.slice(at, at + 3);
    if (Array.isArray(next)) for (const [step, each] of next.entries()) widths.set(Number(low) + step, each);
    else for (const code of span(Number(low), Number(next))) widths.set(code, width);
  }
  return widths;
}

export function writeWidths(face: Dictionary, widths: Map<number, Value>): void {
  const sorted = byKey(widths);
  if (face.has("Widths")) {
    const [first = 0, last = 0] = [sorted[0]?.[0], sorted.at(-1)?.[0]];
    const missing = numberAt(face, "FontDescriptor", "MissingWidth") ?? 0;
    face.set("FirstChar", first).set("LastChar", last);
    face.set(
      "Widths",
      limitedSpans()(first, last).map((code) => widths.get(code) ?? missing),
    );
  } else if (face.has("W"))
    face.set(
      "W",
      sorted.flatMap(([code, width]) => [code, [width]]),
    );
}

export function readNames(font: Dictionary): Map<number, string> {
  const names = new Map<number, string>();
  let code = 0;
  for (const item of itemsAt(font, "Encoding", "Differences")) {
    if (typeof item === "string") names.set(code++, item);
    else if (typeof item === "number") code = item;
  }
  return names;
}

/** A Type 3 font also loses the drawings of the other glyphs. */
export function keepNames(font: Dictionary, names: Map<number, string>, codes: Set<number>): void {
  const kept = byKey(names).filter(([code]) => codes.has(code));
  const [encoding, drawings] = [dictionaryAt(font, "Encoding"), font.get("CharProcs")];
  if (!encoding || kept.length === names.size) return;
  font.set("Encoding", ownCopy(encoding, false).set("Differences", kept.flat()));
  if (!isDictionary(drawings)) return;
  const left = ownCopy(drawings, false);
  left.delete(...[...names.values()].filter((name) => !kept.some(([, each]) => each === name)));
  font.set("CharProcs", left);
}
