import { MEDIA_FORMATS } from "@filewright/protocol/catalogue";
import type { MediaFacts } from "@filewright/protocol/rules/media/facts";
import { mediaLosses } from "@filewright/protocol/rules/media/losses";
import { ServiceError } from "../../errors.ts";
import type { Family } from "../family.ts";
import { inspectMedia } from "./inspect/index.ts";
import { needsTranscriber } from "./needs-transcriber.ts";
import { MEDIA_PROGRAM_NEEDS } from "./read/media-program.ts";
import { guessMedia, recogniseMedia } from "./recognise.ts";
import { verifyMedia } from "./verify.ts";

function missingPart(facts: MediaFacts, kind: string): string | undefined {
  if (kind === "audio") return facts.audios.length > 0 ? undefined : "sound";
  if (kind === "subtitle") return facts.subtitles.some(({ isText }) => isText) ? undefined : "text subtitles";
  return facts.video ? undefined : "picture";
}

export const mediaFamily: Family<MediaFacts> = {
  id: "media",
  formats: MEDIA_FORMATS,
  needs: MEDIA_PROGRAM_NEEDS,
  recognise: recogniseMedia,
  guess: guessMedia,
  inspect: inspectMedia,
  losses: mediaLosses,
  verify: verifyMedia,

  refusal(facts, target) {
    const part = missingPart(facts, target.kind);
    if (!part) return undefined;
    const transcriber = needsTranscriber(facts, target);
    if (transcriber) return transcriber;
    const params = { from: facts.format.toUpperCase(), to: target.id.toUpperCase() };
    const message = `This file has no ${part} that can be read, so converting it to ${params.to} is unsupported.`;
    return new ServiceError("unsupported_conversion", message, params);
  },
};
