import type { MediaPlan } from "@filewright/protocol/rules/media/plan";
import { expect, test } from "vitest";
import { areCopiesWhole } from "./whole-copies.ts";

const plan = { audios: [{ track: { ordinal: 1 } }], subtitles: [] } as unknown as MediaPlan;
const source = { video: [], subtitles: [], audio: [9, 100].map((packets) => ({ packets, bytes: packets * 10 })) };

test.each([
  ["all of it", { packets: 100, bytes: 1000 }, true],
  ["the same packets without their headers", { packets: 100, bytes: 300 }, true],
  ["the same bytes in larger packets", { packets: 10, bytes: 1000 }, true],
  ["a hole", { packets: 95, bytes: 950 }, false],
  ["nothing", undefined, false],
])("a copy that has %s", (_, count, isWhole) => {
  expect(areCopiesWhole(plan, source, { video: [], subtitles: [], audio: count ? [count] : [] })).toBe(isWhole);
});

test.each([
  [20, false, true],
  [19, false, false],
  [19, true, true],
])("a copy with %i of 20 subtitles (cut: %s) is whole: %s", (lines, isTrimmed, isWhole) => {
  const copy = { audios: [], subtitles: [{ track: { ordinal: 0, isText: true } }], clip: { isTrimmed } };
  const counts = (packets: number) => ({ video: [], audio: [], subtitles: [{ packets, bytes: packets * 10 }] });
  expect(areCopiesWhole(copy as unknown as MediaPlan, counts(20), counts(lines))).toBe(isWhole);
});
