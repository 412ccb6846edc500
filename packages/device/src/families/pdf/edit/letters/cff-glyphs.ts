import { type Bytes, numberIn, present } from "./bytes.ts";

const [STEMS, MASKS] = [
  [1, 3, 18, 23],
  [19, 20],
];
const [CALL_OWN, RETURN, ESCAPE, END, SHORT_NUMBER, CALL_SHARED] = [10, 11, 12, 14, 28, 29];
/** The other escaped operators calculate. */
const DRAWING_ESCAPES = [0, 34, 35, 36, 37];
const MAX_DEPTH = 10;
/** Subroutines that each call many others would take for ever. */
const MAX_STEPS = 100_000;

/** What a glyph of a CFF font draws with. `parts` are the standard codes of an accented letter's two glyphs. */
export interface GlyphNeeds {
  own: number[];
  shared: number[];
  parts: number[];
}

export function numberOf(written: Bytes): number {
  const [first, second] = [written.charCodeAt(0), written.charCodeAt(1)];
  if (written.length === 1) return first - 139;
  if (written.length === 2)
    return first < 251 ? (first - 247) * 256 + second + 108 : (251 - first) * 256 - second - 108;
  return written.length === 3 ? (numberIn(written, 1) << 16) >> 16 : numberIn(written, 1, 4) | 0;
}

export function needsOf(glyph: Bytes, subroutines: Record<"own" | "shared", Bytes[]>): GlyphNeeds {
  const needs: GlyphNeeds = { own: [], shared: [], parts: [] };
  let [stack, stems, steps]: [number[], number, number] = [[], 0, 0];

  /** Returns whether the glyph has ended. */
  function run(program: Bytes, depth: number): boolean {
    for (let at = 0; at < program.length && program.charCodeAt(at) !== RETURN; ) {
      const byte = program.charCodeAt(at);
      const size = byte === 255 ? 5 : byte > 246 || byte === ESCAPE ? 2 : byte === SHORT_NUMBER ? 3 : 1;
      const item = program.slice(at, at + size);
      at += size;
      if (++steps > MAX_STEPS) throw new RangeError("The glyph does not end.");
      if (byte > 31 || byte === SHORT_NUMBER) stack.push(numberOf(item));
      else if (depth > MAX_DEPTH || (byte === ESCAPE && !DRAWING_ESCAPES.includes(item.charCodeAt(1)))) {
        throw new RangeError("The glyph cannot be followed.");
      } else if (byte === CALL_OWN || byte === CALL_SHARED) {
        const kind = byte === CALL_OWN ? "own" : "shared";
        const { length } = subroutines[kind];
        const index = present(stack.pop()) + (length < 1240 ? 107 : length < 33900 ? 1131 : 32768);
        needs[kind].push(index);
        if (run(present(subroutines[kind][index]), depth + 1)) return true;
      } else if (byte === END) {
        needs.parts = stack.length >= 4 ? stack.slice(-2) : [];
        return true;
      } else {
        if (STEMS.includes(byte) || MASKS.includes(byte)) stems += stack.length >> 1;
        if (MASKS.includes(byte)) at += (stems + 7) >> 3;
        stack = [];
      }
    }
    return false;
  }

  run(glyph, 0);
  return needs;
}
