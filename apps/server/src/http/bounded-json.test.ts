import fc from "fast-check";
import { expect, test } from "vitest";
import { countJson } from "./bounded-json.ts";

function partsOf(value: unknown): { values: number; keys: number; lists: number } {
  if (typeof value !== "object" || value === null) return { values: 1, keys: 0, lists: 0 };
  const parts = Object.values(value).map(partsOf);
  const sum = (name: "values" | "keys" | "lists") => parts.reduce((total, part) => total + part[name], 0);
  const keys = sum("keys") + (Array.isArray(value) ? 0 : parts.length);
  return { values: Math.max(1, sum("values")), keys, lists: sum("lists") + 1 };
}

test("the counts are those of the parsed value, whatever its texts hold", () => {
  const text = fc.string({ unit: fc.constantFrom(...'"\\,:[{aé') });
  const value = fc.oneof(fc.jsonValue(), fc.dictionary(text, fc.array(text)));
  fc.assert(
    fc.property(value, (given) => void expect(countJson(Buffer.from(JSON.stringify(given)))).toEqual(partsOf(given))),
    { seed: 15 },
  );
});
