import { join } from "node:path";
import { expect } from "vitest";
import { program, scratchPath } from "./programs.ts";

const SCRIPT = join(import.meta.dirname, "fonts.py");

type Kind = `${"" | "variable-"}${"truetype" | "postscript"}` | "overlapping-truetype" | "collection";

/** Two letters with a kerning pair and a ligature. The name's extension picks the wrapper. */
export async function makeFont(kind: Kind, name: string) {
  const path = scratchPath(name);
  await program(["python3", "-B", SCRIPT, "make", kind, path]);
  return path;
}

/** Checks that the letter V still has its original shape. A variable font is checked at its heaviest weight. */
export async function expectLetter(path: string, advance = 450) {
  const font = JSON.parse(await program(["python3", "-B", SCRIPT, "read", path]));
  expect(font.characters).toEqual(expect.arrayContaining([65, 86]));
  expect(font.advance).toBe(advance);
  const right = 50 + 0.75 * (advance - 50);
  for (const [index, edge] of [50, 0, right, 700].entries()) expect(font.bounds[index]).toBeCloseTo(edge, -0.6);
  // TrueType's contours run clockwise, and PostScript's the other way.
  const area = 0.6 * (advance - 50) * 700 * (font.tables.includes("glyf") ? -1 : 1);
  expect(font.area / area).toBeCloseTo(1, 1.7);
  return font as { flavor: string | null; tables: string[]; metadata?: string; overlaps?: boolean };
}
