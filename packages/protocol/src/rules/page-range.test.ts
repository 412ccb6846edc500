import fc from "fast-check";
import { expect, test } from "vitest";
import { selectPages } from "./page-range.ts";

test.each([
  [undefined, [1, 2, 3, 4, 5]],
  ["2", [2]],
  [" 4 - , 1-2", [4, 5, 1, 2]],
  ["3-1", [3, 2, 1]],
  ["4-99", [4, 5]],
])("%s of five pages", (range, pages) => {
  expect(selectPages(range, 5)).toEqual(pages);
});

test("a page past the end is named", () => {
  expect(() => selectPages("1, 7", 5)).toThrow("There is no page 7: the file ends at page 5.");
});

test("a list of pages picks exactly those pages", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 50 }), { minLength: 1 }), (pages) => {
      expect(selectPages(pages.join(", "), 50)).toEqual(pages);
    }),
    { seed: 1 },
  );
});
