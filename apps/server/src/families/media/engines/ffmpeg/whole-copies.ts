import { type MediaPlan, videosOf } from "@filewright/protocol/rules/media/plan";
import type { Workspace } from "../../../../platform/sandbox/workspace.ts";
import { callTracksWorker } from "./tracks-worker.ts";

interface Count {
  packets: number;
  bytes: number;
}

/** By the tracks' ordinals. */
export type PacketCounts = Record<"video" | "audio" | "subtitles", Count[]>;

/** Containers may drop a first packet that only primes the decoder, and a last one that is cut. */
const TOLERANCE_PACKETS = 2;

export async function countPackets(workspace: Workspace, path: string): Promise<PacketCounts> {
  const { result } = await callTracksWorker<PacketCounts>(workspace, path, { action: "countPackets" });
  return result ?? { video: [], audio: [], subtitles: [] };
}

/** A container may split PCM into other packets, or change a packet's header, but none does both. */
function isWhole(before: Count | undefined, after: Count | undefined, tolerance = TOLERANCE_PACKETS): boolean {
  if (!before || !after) return !before;
  return after.packets >= before.packets - tolerance || after.bytes >= before.bytes;
}

/** Trimming drops lines on purpose, and only text subtitles can be encoded again. */
export const isCopiedText = ({ track, codec }: MediaPlan["subtitles"][number], { clip }: MediaPlan): boolean =>
  !codec && track.isText && !clip.isTrimmed;

/** Whether the result has every packet of the copied tracks. A track's duration would not show a gap in it. */
export function areCopiesWhole(plan: MediaPlan, source: PacketCounts, result: PacketCounts): boolean {
  const { audios, subtitles } = plan;
  return (
    videosOf(plan).every(
      ({ track, encoding }, index) => encoding || isWhole(source.video[track.ordinal], result.video[index]),
    ) &&
    audios.every(
      ({ track, encoding }, index) => encoding || isWhole(source.audio[track.ordinal], result.audio[index]),
    ) &&
    subtitles.every(
      (each, index) =>
        !isCopiedText(each, plan) || isWhole(source.subtitles[each.track.ordinal], result.subtitles[index], 0),
    )
  );
}
