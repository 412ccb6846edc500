import type { Format } from "@filewright/protocol/catalogue";
import { ServiceError } from "../../errors.ts";
import type { Facts } from "../facts.ts";

/** The refusal for someone who asks for a recording as text. It names the tool that can do that. */
export function needsTranscriber(facts: Facts, target: Format): ServiceError | undefined {
  if (facts.family !== "media" || facts.audios.length === 0) return undefined;
  if (!["text", "subtitle"].includes(target.kind)) return undefined;
  const params = { from: facts.format.toUpperCase(), to: target.id.toUpperCase() };
  const message = `This recording contains no written text, so converting it to ${params.to} is unsupported. Use the transcribe tool to write down its speech.`;
  return new ServiceError("unsupported_conversion", message, { ...params, tool: "transcribe", reason: "recording" });
}
