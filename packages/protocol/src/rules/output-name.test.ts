import fc from "fast-check";
import { expect, test } from "vitest";
import { numberedSuffix, renamed, safeName } from "./output-name.ts";
import { uniqueNamer } from "./unique-names.ts";

test.each([
  ["Report.DOCX", "pdf", "Report.pdf"],
  ["plan.v2", "pdf", "plan.v2.pdf"],
  ["backup.tar.gz", "zip", "backup.zip"],
  ["folder/東京.png", "jpeg", "東京.jpg"],
])("%s as %s is %s", (name, format, expected) => {
  expect(renamed(name, format)).toBe(expected);
});

test("numbered outputs sort in their order", () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 1200 }), (count) => {
      const names = Array.from({ length: count }, (_, index) => numberedSuffix(index, count));
      expect(names.toSorted()).toEqual(names);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("any text becomes one plain file name", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."./\\\n\0 aé\u202e") }), (text) => {
      expect(safeName(text, "file")).toMatch(/^(?!\.+$)[._ aéfile]+$/);
    }),
    { seed: 1 },
  );
});

test("twins get different names, whatever their letter case", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom("a.txt", "A.TXT", "a (2).txt", "a (3).txt", "a")), (names) => {
      const given = names.map(uniqueNamer());
      expect(new Set(given.map((name) => name.toLowerCase())).size).toBe(names.length);
      expect(given[0]).toBe(names[0]);
    }),
    { seed: 1 },
  );
});
