import fc from "fast-check";
import { expect, test } from "vitest";
import { cropWithin, largestCrop } from "../src/index.ts";

test("any wanted box becomes whole pixels inside the picture, in the aspect ratio", () => {
  const side = fc.integer({ min: 40, max: 9000 });
  const fraction = fc.double({ min: -1, max: 2, noNaN: true });
  const wanted = fc.record({ left: fraction, top: fraction, width: fraction });
  const property = fc.property(
    side,
    side,
    fc.constantFrom(1, 16 / 9, 35 / 45, 3),
    wanted,
    (across, down, ratio, box) => {
      const crop = cropWithin({ width: across, height: down }, ratio, box);
      const pixels = [crop.left * across, crop.top * down, crop.width * across, crop.height * down];
      const [left, top, width, height] = pixels.map(Math.round);
      for (const value of pixels) expect(value).toBeCloseTo(Math.round(value), 6);
      expect(Math.min(left, top, across - left - width, down - top - height)).toBeGreaterThanOrEqual(0);
      expect(Math.abs(width / ratio - height)).toBeLessThanOrEqual(1);
    },
  );
  fc.assert(property, { seed: 20 });
});

test("the first crop is the middle of the picture", () => {
  expect(largestCrop({ width: 400, height: 200 }, 1)).toEqual({ left: 0.25, top: 0, width: 0.5, height: 1 });
});
