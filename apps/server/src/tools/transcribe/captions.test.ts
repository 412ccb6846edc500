import fc from "fast-check";
import { expect, test } from "vitest";
import { captionsOf, cueOf, sentencesOf } from "./captions.ts";

const spoken = (pieces: string[], seconds = 0.3) =>
  pieces.map((text, index) => ({ text, start: index * seconds, end: (index + 1) * seconds }));
const sentences = (pieces: string[]) => sentencesOf(spoken(pieces)).map((words) => cueOf(words).text);

test("a sentence ends at its punctuation in any script, but not at a title or inside a number", () => {
  expect(sentences([" Mr.", " Lee", " paid", " 3.", "5", " euros.", " Why?"])).toEqual([
    "Mr. Lee paid 3.5 euros.",
    "Why?",
  ]);
  expect(sentences(["你好", "。", "再见"])).toEqual(["你好。", "再见"]);
});

test("a long sentence is parted at its comma", () => {
  const text =
    "When the tide had turned and the fog lifted, the pilots took all of the waiting ships out to the open sea.";
  const [first] = captionsOf(spoken(text.split(/(?= )/)), 60);
  expect(first?.text).toBe("When the tide had turned\nand the fog lifted,");
});

test("captions hold every word in order, fit two lines, and never overlap", () => {
  const piece = fc.stringMatching(/^ [a-z]{1,14}[.,]?$/);
  const property = fc.property(
    fc.array(piece, { maxLength: 80, size: "max" }),
    fc.integer({ min: 1, max: 20 }),
    (pieces, tenths) => {
      const words = spoken(pieces, tenths / 10);
      const cues = captionsOf(words, words.at(-1)?.end ?? 0);
      expect(cues.map(({ text }) => ` ${text.replace("\n", " ")}`).join("")).toBe(pieces.join(""));
      for (const [index, { start, end, text }] of cues.entries()) {
        expect(text).toMatch(/^.{1,42}(\n.{1,42})?$/);
        expect(end - start).toBeLessThanOrEqual(7);
        expect(end).toBeGreaterThan(start);
        expect(end).toBeLessThanOrEqual(cues[index + 1]?.start ?? Infinity);
      }
    },
  );
  fc.assert(property, { seed: 11 });
});
