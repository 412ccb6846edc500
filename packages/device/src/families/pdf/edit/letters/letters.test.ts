import { expect, test } from "vitest";
import { needsOf } from "./cff-glyphs.ts";
import { readLetters } from "./font-tables.ts";

test("subroutines that multiply their calls are given up", () => {
  const call = (index: number) => `${String.fromCharCode(32 + index)}\x0a`;
  const own = [1, 2, 3, 4, 5, 6, 7, 8].map((next) => call(next).repeat(50)).concat("\x0b");
  expect(needsOf(call(7), { own, shared: [] }).own).toHaveLength(51);
  expect(() => needsOf(call(0), { own, shared: [] })).toThrow("does not end");
});

test("a table that lists the same codes again and again is given up", () => {
  const table = (count: number) => `beginbfrange ${"<0000> <ffff> [<0041>] ".repeat(count)} endbfrange`;
  expect([...readLetters(table(1))]).toEqual([[0, "\0A"]]);
  expect(() => readLetters(table(50_000))).toThrow("overlap");
});
