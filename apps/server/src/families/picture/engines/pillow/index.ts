import { traitsOf } from "@filewright/protocol/rules/picture/facts";
import { joinNeeds } from "../../../../platform/sandbox/needs.ts";
import type { Engine, Step, StepOutput } from "../../../engine.ts";
import { PIPELINE_NEEDS } from "../../pipeline/needs.ts";
import { readPages, SHARP_READS } from "../../pipeline/read.ts";
import { renderLossless } from "../../pipeline/render.ts";
import { decoderRoutes, pictureRoutes } from "../../pipeline/routes.ts";
import { callPillow, PILLOW, PILLOW_NEEDS, PILLOW_READS } from "./client.ts";

const STILL_TARGETS = ["ico", "icns", "heic", "avif", "qoi", "tga", "sgi"];

async function write(step: Step): Promise<StepOutput[]> {
  const { target, options, workspace } = step;
  const rendered = await renderLossless(step, await readPages(step));
  const settings = { format: target.id, quality: options.quality, sizes: traitsOf(target.id).iconSizes };
  return (await callPillow(workspace, { task: "encode", ...settings }, rendered)).map((path) => ({ path }));
}

export const pillowEngine: Engine = {
  id: "pillow",
  name: "Pillow with libheif",
  licence: "MIT-CMU AND LGPL-3.0-or-later AND GPL-2.0-or-later",
  needs: joinNeeds(PILLOW_NEEDS, PIPELINE_NEEDS),
  routes: [
    ...decoderRoutes(readPages, { from: PILLOW_READS, options: ["keep_metadata"] }),
    ...pictureRoutes({
      from: [...SHARP_READS, ...PILLOW_READS],
      to: STILL_TARGETS,
      options: ["keep_metadata"],
      warm: PILLOW,
      convert: write,
    }),
    ...pictureRoutes({ from: ["gif", "webp", "avif", "apng"], to: ["apng"], warm: PILLOW, convert: write }),
  ],
};
