import type { Clip } from "@filewright/protocol/rules/media/clip";
import type { Workspace } from "../../../../platform/sandbox/workspace.ts";
import { callMediaProgram, mediaProgram } from "../../read/media-program.ts";

export const TRACKS_WORKER = mediaProgram("media-tracks", "families/media/engines/ffmpeg/tracks_worker.py");

type Request =
  | { action: "countPackets" }
  | { action: "exportTags"; muxer: string; hasCovers: boolean; keepsLocation: boolean; chaptersOf?: Clip }
  | { action: "copyTags"; muxer: string; hasCovers: boolean; chaptersOf?: Clip }
  | {
      action: "convert";
      muxer: string;
      options: Record<string, string>;
      keepsLocation: boolean;
      seconds: number;
      tracks: (readonly [kind: "video" | "audio", ordinal: number])[];
      /** Left out where the tracks are copied. */
      encoder?: Record<string, string | number | undefined>;
    }
  | { action: "extractSubtitles"; ordinals: number[]; start: number; end?: number };

export function callTracksWorker<Result>(
  workspace: Workspace,
  path: string,
  request: Request,
  otherFiles?: Record<string, string>,
): Promise<{ result: Result | null; folder: string }> {
  return callMediaProgram(workspace, TRACKS_WORKER, path, request, otherFiles);
}
