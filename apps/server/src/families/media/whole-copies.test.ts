import { expect, test } from "vitest";
import type { MediaPlan } from "./plan.ts";
import { areCopiesWhole } from "./whole-copies.ts";

const plan = { audios: [{ track: { ordinal: 1 } }] } as MediaPlan;
const source = { video: [], audio: [9, 100].map((packets) => ({ packets, bytes: packets * 10 })) };

test.each([
  ["all of it", { packets: 100, bytes: 1000 }, true],
  ["the same packets without their headers", { packets: 100, bytes: 300 }, true],
  ["the same bytes in larger packets", { packets: 10, bytes: 1000 }, true],
  ["a hole", { packets: 95, bytes: 950 }, false],
  ["nothing", undefined, false],
])("a copy that has %s", (_, count, isWhole) => {
  expect(areCopiesWhole(plan, source, { video: [], audio: count ? [count] : [] })).toBe(isWhole);
});
