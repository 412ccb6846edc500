import { MEDIA_FORMATS } from "@filewright/protocol/catalogue";
import type { MediaFacts } from "@filewright/protocol/rules/media/facts";
import { mediaLosses } from "@filewright/protocol/rules/media/losses";
import { missingTrack } from "@filewright/protocol/rules/media/missing-track";
import type { Family } from "../family.ts";
import { inspectMedia } from "./inspect/index.ts";
import { needsTranscriber } from "./needs-transcriber.ts";
import { MEDIA_PROGRAM_NEEDS } from "./read/media-program.ts";
import { guessMedia, recogniseMedia } from "./recognise.ts";
import { verifyMedia } from "./verify.ts";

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
    const refusal = missingTrack(facts, target);
    return refusal && (needsTranscriber(facts, target) ?? refusal);
  },
};
