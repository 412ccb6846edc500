import { formatOf } from "@filewright/protocol/catalogue";
import fc from "fast-check";
import { expect, test } from "vitest";
import { resultSize } from "./geometry.ts";
import { costOf } from "./step.ts";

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

test("pixels and the encoder choose the lane, whatever the file's size", () => {
  const laneOf = (width: number, target: string, options = {}) => {
    const facts = {
      family: "picture",
      format: "png",
      width,
      height: 3000,
      frames: 1,
      transparent: false,
      colours: "full",
    } as const;
    return costOf({ name: "a.png", size: 1000, facts }, formatOf(target), options);
  };
  expect([laneOf(4000, "jpeg"), laneOf(4000, "heic", { width: 400 })]).toEqual(["light", "light"]);
  expect([laneOf(4000, "heic"), laneOf(90_000, "jpeg", { width: 400 })]).toEqual(["heavy", "heavy"]);
});
