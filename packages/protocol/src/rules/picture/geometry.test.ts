import fc from "fast-check";
import { expect, test } from "vitest";
import { resultSize } from "./geometry.ts";

const side = fc.integer({ min: 1, max: 65_535 });
const size = fc.record({ width: side, height: side });

test("a fitted picture stays inside its box, touches it, and keeps its shape to a pixel", () => {
  const property = fc.property(size, size, (source, box) => {
    const { width, height } = resultSize(source, box);
    expect(width <= box.width && height <= box.height).toBe(true);
    expect(width === box.width || height === box.height).toBe(true);
    const off = Math.abs(width * source.height - height * source.width);
    expect(off).toBeLessThanOrEqual(Math.max(source.width, source.height));
  });
  fc.assert(property, { seed: 1 });
});
