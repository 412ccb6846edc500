import type { Workspace } from "../../sandbox/workspace.ts";
import type { MediaPlan } from "./plan.ts";
import { askMediaWorker } from "./worker.ts";

interface Count {
  packets: number;
  bytes: number;
}

/** By the tracks' ordinals. */
export type PacketCounts = Record<"video" | "audio", Count[]>;

/** Containers differ over a first packet that only primes the decoder, and over a last one that is cut. */
const SLACK_PACKETS = 2;

export async function countPackets(workspace: Workspace, path: string): Promise<PacketCounts> {
  const { result } = await askMediaWorker<PacketCounts>(workspace, path, { action: "countPackets" });
  return result ?? { video: [], audio: [] };
}

/** A container may cut PCM into other packets, or frame a packet with other bytes, but none does both. */
function isWhole(before: Count | undefined, after: Count | undefined): boolean {
  if (!before || !after) return !before;
  return after.packets >= before.packets - SLACK_PACKETS || after.bytes >= before.bytes;
}

/** Whether the result has every packet of the tracks that were copied. A track's length hides a hole in it. */
export function areCopiesWhole({ video, audios }: MediaPlan, source: PacketCounts, result: PacketCounts): boolean {
  return (
    (!video || Boolean(video.encoding) || isWhole(source.video[video.track.ordinal], result.video[0])) &&
    audios.every(({ track, encoding }, index) => encoding || isWhole(source.audio[track.ordinal], result.audio[index]))
  );
}
