import type { ConvertOptionName } from "@filewright/protocol";
import { type Container, type Format, MEDIA_FORMATS } from "@filewright/protocol/catalogue";
import { pictureOptions, recordingOptions, TRIM } from "@filewright/protocol/rules/media/options";
import { joinNeeds } from "../../../../platform/sandbox/needs.ts";
import { type Engine, LOSS, type Route } from "../../../engine.ts";
import { factsOf } from "../../../facts.ts";
import { SUBTITLE_NEEDS } from "../../../subtitle/pipeline/convert.ts";
import { FFMPEG_NEEDS } from "../../decode/run-ffmpeg.ts";
import { MEDIA_PROGRAM_NEEDS } from "../../read/media-program.ts";
import { asRecording, constantRate } from "./animation.ts";
import { makeGif, takeStill } from "./pictures.ts";
import { convertRecording, LIGHT_COPY_BYTES, recordingCost } from "./recording.ts";
import { extractSubtitles } from "./subtitle-tracks.ts";
import { TRACKS_WORKER } from "./tracks-worker.ts";

const RECORDINGS = MEDIA_FORMATS.map(({ id }) => id);
const VIDEOS = MEDIA_FORMATS.filter(({ kind }) => kind === "video").map(({ id }) => id);
function recordingRoute(from: string[], target: string, options: ConvertOptionName[]): Route {
  return {
    from,
    to: [target],
    loss: LOSS.slight,
    options,
    warm: TRACKS_WORKER,
    cost: (file, { id }, given) => recordingCost(factsOf("media", file), file.size, id, given),
    convert: (step) => convertRecording(step, factsOf("media", step.input)),
  };
}

function animationRoute(target: string, container: Container): Route {
  return {
    from: ["gif", "apng"],
    to: [target],
    loss: LOSS.some,
    options: [...pictureOptions(container), ...TRIM],
    when: (facts) => facts.family === "picture" && facts.frames > 1,
    convert(step) {
      const facts = factsOf("picture", step.input);
      const options = { frame_rate: constantRate(facts), ...step.options };
      return convertRecording({ ...step, options }, asRecording(facts));
    },
  };
}

function routesTo({ id, container }: Format): Route[] {
  if (!container) return [];
  const options = recordingOptions(container);
  if (!container.video) return [recordingRoute(RECORDINGS, id, options)];
  return [recordingRoute(VIDEOS, id, options), animationRoute(id, container)];
}

export const ffmpegEngine: Engine = {
  id: "ffmpeg",
  name: "FFmpeg and mutagen",
  licence: "GPL-2.0-or-later",
  needs: joinNeeds(FFMPEG_NEEDS, MEDIA_PROGRAM_NEEDS, SUBTITLE_NEEDS),
  routes: [
    ...MEDIA_FORMATS.flatMap(routesTo),
    {
      from: VIDEOS,
      to: ["gif"],
      loss: LOSS.much,
      options: ["width", "height", "frame_rate", ...TRIM],
      cost: () => "heavy",
      convert: makeGif,
    },
    {
      from: VIDEOS,
      to: ["jpeg", "png"],
      loss: LOSS.much,
      options: ["width", "height", "quality", "trim_start"],
      cost: () => "light",
      convert: takeStill,
    },
    {
      from: ["mp4", "mkv", "mov", "webm", "m4v", "3gp", "3g2"],
      to: ["srt", "vtt", "ass"],
      loss: LOSS.slight,
      cost: ({ size }) => (size > LIGHT_COPY_BYTES ? "heavy" : "light"),
      convert: extractSubtitles,
    },
  ],
};
