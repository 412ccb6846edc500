import type { Format } from "../../formats/format.ts";
import { ServiceError } from "../errors.ts";
import type { MediaFacts } from "./facts.ts";

function missingPart(facts: MediaFacts, kind: string): string | undefined {
  if (kind === "audio") return facts.audios.length > 0 ? undefined : "sound";
  if (kind === "subtitle") return facts.subtitles.some(({ isText }) => isText) ? undefined : "text subtitles";
  return facts.video ? undefined : "picture";
}

/** The refusal for a file that lacks the track which the target is made from, such as a silent video and MP3. */
export function missingTrack(facts: MediaFacts, target: Format): ServiceError | undefined {
  const part = missingPart(facts, target.kind);
  if (!part) return undefined;
  const params = { from: facts.format.toUpperCase(), to: target.id.toUpperCase() };
  const message = `This file has no ${part} that can be read, so converting it to ${params.to} is unsupported.`;
  return new ServiceError("unsupported_conversion", message, params);
}
