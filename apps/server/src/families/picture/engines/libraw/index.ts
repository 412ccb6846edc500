import { CAMERA_RAW_FORMATS } from "@filewright/protocol/catalogue";
import { traitsOf } from "@filewright/protocol/rules/picture/facts";
import { neededScale } from "@filewright/protocol/rules/picture/geometry";
import { damagedFile } from "../../../../errors.ts";
import { joinNeeds } from "../../../../platform/sandbox/needs.ts";
import type { Engine, Step } from "../../../engine.ts";
import { pathForFormat } from "../../../examine.ts";
import { factsOf } from "../../../facts.ts";
import { runDecoder } from "../../pipeline/decoding.ts";
import { PIPELINE_NEEDS } from "../../pipeline/needs.ts";
import { decoderRoutes } from "../../pipeline/routes.ts";
import type { Page } from "../../pipeline/step.ts";
import { LIBRAW_NEEDS } from "./client.ts";

/** The camera's own white balance, and sRGB's tone curve. */
const AS_SHOT = ["-w", "-g", "2.4", "12.92"];

function decode(step: Step): Promise<Page[]> {
  const { input, target, options, workspace } = step;
  const facts = factsOf("picture", input);
  // At half size nothing is interpolated, which is several times quicker.
  const half = neededScale(facts, options) <= 0.5 ? ["-h"] : [];
  const depth = traitsOf(target.id).deep ? ["-6"] : [];
  return runDecoder(step, async () => {
    const path = pathForFormat(workspace, "tiff");
    const { stderr } = await workspace.run(["dcraw_emu", ...AS_SHOT, ...half, ...depth, "-T", "-Z", path, input.path]);
    // dcraw_emu exits with status 0 even when it fails.
    if (/cannot|unexpected end|corrupt/i.test(stderr)) throw damagedFile(facts.format.toUpperCase());
    return [{ path }];
  });
}

export const librawEngine: Engine = {
  id: "libraw",
  name: "LibRaw",
  licence: "LGPL-2.1-only OR CDDL-1.0",
  needs: joinNeeds(LIBRAW_NEEDS, PIPELINE_NEEDS),
  routes: decoderRoutes(decode, { from: CAMERA_RAW_FORMATS.map(({ id }) => id) }),
};
