import fc from "fast-check";
import { expect, test } from "vitest";
import { stamp } from "../tools/stamp.ts";
import { placeStamp, stampTexts, turnedSize } from "./stamp.ts";

const side = (min: number, max: number) => fc.double({ min, max, noNaN: true });
const size = (min: number, max: number) => fc.record({ width: side(min, max), height: side(min, max) });
const optionsOf = fc.record(
  {
    position: fc.constantFrom(...stamp.options.position.choices.map(({ value }) => value)),
    angle: side(-360, 360),
    size: side(4, 1000),
    margin: side(0, 500),
    mirror: fc.boolean(),
  },
  { requiredKeys: [] },
);

test("a stamp keeps its shape and stays on the page, and tiles are few", () => {
  fc.assert(
    fc.property(optionsOf, size(0.2, 200), size(20, 5000), (options, content, page) => {
      const placed = placeStamp({ ...options, text: "x" }, content, page, 2);
      const [[x, y]] = placed.centres;
      const { width, height } = turnedSize(placed, placed.angle);
      const room = [x - width / 2, y - height / 2, page.width - x - width / 2, page.height - y - height / 2];
      expect(Math.min(...room)).toBeGreaterThan(-1e-6);
      expect(placed.width / placed.height).toBeCloseTo(content.width / content.height);
      const { centres } = placeStamp({ ...options, tile: true }, content, page, 1);
      expect(centres).toContainEqual([page.width / 2, page.height / 2]);
      expect(centres.length).toBeLessThan(400);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("a number is solid and at the bottom, a watermark is faint, and facing pages swap sides", () => {
  const place = (options: object, page = 1) =>
    placeStamp(options, { width: 2, height: 1 }, { width: 600, height: 800 }, page);
  expect(place({ text: "{page}" })).toMatchObject({ height: 11, opacity: 1, centres: [[300, 766.5]] });
  expect(place({ text: "DRAFT" })).toMatchObject({ opacity: 0.3, centres: [[300, 400]] });
  const facing = { text: "{page}", position: "top-right", mirror: true };
  expect([1, 2].map((page) => place(facing, page).centres[0][0])).toEqual([561, 39]);
  expect(stampTexts({ text: "{page}/{pages}", start: 0, digits: 2 }, [2, 5], 9)).toEqual(["00/1", "01/1"]);
});
