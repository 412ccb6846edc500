import fc from "fast-check";
import { expect, test } from "vitest";
import { findLargestFitting, WIDTH_AXIS } from "./find-largest-fitting.ts";

test("whatever the curve and the first guess, it lands close under the limit in few attempts", async () => {
  const curves = [fc.double({ min: 1, max: 2.2, noNaN: true }), fc.integer({ min: 100, max: 6000 })] as const;
  const property = fc.asyncProperty(...curves, fc.integer({ min: 1e4, max: 1e8 }), async (power, ideal, guess) => {
    const sizeAt = (width: number) => 600 + width ** power;
    const limit = sizeAt(ideal);
    let attempts = 0;
    const search = { limit, range: [320, 4000], axis: WIDTH_AXIS, from: { value: 4000, size: guess } };
    const { value, size } = await findLargestFitting(search, async (value) => {
      attempts += 1;
      return { value, size: sizeAt(value) };
    });
    expect(attempts).toBeLessThanOrEqual(5);
    if (ideal < 320) expect(value).toBe(320);
    else expect(size <= limit && (size >= 0.95 * limit || value === 4000)).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
