import { formatOf, hasSignature, warning } from "@filewright/protocol/catalogue";
import { ServiceError } from "@filewright/protocol/rules/errors";
import { mediaLosses } from "@filewright/protocol/rules/media/losses";
import { missingTrack } from "@filewright/protocol/rules/media/missing-track";
import { recordingOptions } from "@filewright/protocol/rules/media/options";
import { verifyTracks } from "@filewright/protocol/rules/media/verify";
import { renamed } from "@filewright/protocol/rules/output-name";
import type { Family } from "../family.ts";
import { examineResult } from "../sample.ts";
import { costOf, planHere } from "./admit.ts";
import { WRITERS } from "./containers.ts";
import { convertRecording } from "./convert.ts";
import { DEMUXERS, inspectRecording, type RecordingFacts } from "./inspect.ts";
import { firstFrame, lookOf } from "./preview.ts";

/** Other formats begin as these do: HEIC and CR3 as MP4, AAC and APE with the tags of an MP3. */
const isRecording = (mime: string, extension: string): boolean =>
  /^(audio|video)\/|ogg$/.test(mime) && !["aac", "mp1", "mp2", "ape"].includes(extension);

export const mediaFamily: Family<RecordingFacts> = {
  formats: [...Object.keys(WRITERS), "m4v", "m4b", "mka", "weba"],

  recognise({ start, magic }) {
    if (magic && !isRecording(magic.mime, magic.ext)) return undefined;
    return magic?.ext === "flac" ? "flac" : Object.keys(DEMUXERS).find((id) => hasSignature(formatOf(id), start));
  },

  inspect: inspectRecording,
  thumbnail: firstFrame,
  look: lookOf,

  conversions: {
    targets(format) {
      const hasPicture = formatOf(format).kind === "video";
      return Object.keys(WRITERS).filter((target) => hasPicture || formatOf(target).kind === "audio");
    },
    // The location is never kept here.
    options: (_, { container }) =>
      (container ? recordingOptions(container) : []).filter((name) => name !== "keep_metadata"),
    async refusal(facts, target, options = {}) {
      const asRefusal = (error: unknown): ServiceError => {
        if (error instanceof ServiceError) return error;
        throw error;
      };
      return missingTrack(facts, target) ?? planHere(facts, target, options).then(() => undefined, asRefusal);
    },
    losses: mediaLosses,
    cost: costOf,

    async convert(file, target, options, { progress, warn }) {
      const plan = await planHere(file.facts, target, options);
      const content = await convertRecording(file, target, plan, options, progress);
      verifyTracks(file.facts, await examineResult(mediaFamily, content, target.id), options, (found) =>
        // The format could hold these tags, so a server would keep them.
        warn(found.code === "audio_tags_lost" ? warning("device_tags_lost", found.params) : found),
      );
      return [new File([content], renamed(file.name, target.id), { type: target.mime })];
    },
  },
};
