import { checkPixelLimit } from "@filewright/protocol/rules/picture/geometry";
import { damagedFile } from "../../../errors.ts";
import { ProgramFailure } from "../../../platform/sandbox/failure.ts";
import { factsOf } from "../../facts.ts";
import { keepsAnimation, type Page, type PictureStep } from "./step.ts";

/** Runs a program that decodes the input. Inspection accepted the headers, so a failure now means damaged pixels. */
export async function runDecoder(step: PictureStep, decode: () => Promise<Page[]>): Promise<Page[]> {
  const facts = factsOf("picture", step.input);
  if (keepsAnimation(step)) checkPixelLimit(facts, step.workspace.settings.FILEWRIGHT_MAX_MEGAPIXELS, facts.frames);
  try {
    return await decode();
  } catch (error) {
    if (!(error instanceof ProgramFailure) || error.crashed || error.isMissing) throw error;
    throw Object.assign(damagedFile(facts.format.toUpperCase()), { cause: error });
  }
}
