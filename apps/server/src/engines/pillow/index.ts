import { callPillow, PILLOW, PILLOW_NEEDS, PILLOW_READS } from "../../families/picture/pillow/index.ts";
import { eightBitLosses, readWithPillow } from "../../families/picture/pillow/read.ts";
import { draft, render, sheetsOf } from "../../families/picture/render.ts";
import { SHARP_READS } from "../../families/picture/sharp/index.ts";
import { SHARP_WRITES } from "../../families/picture/sharp/requests.ts";
import { eachTarget } from "../../families/picture/step.ts";
import { traitsOf } from "../../families/picture/traits.ts";
import { type Engine, LOSS, type Route, type Step, type StepOutput } from "../engine.ts";

const STILL_TARGETS = ["ico", "icns", "heic", "avif", "qoi", "tga", "sgi"];

async function write(step: Step): Promise<StepOutput[]> {
  const { input, target, options, workspace } = step;
  const read = SHARP_READS.includes(input.facts.format) ? sheetsOf : readWithPillow;
  const drafts = await draft(step, await read(step));
  const settings = { format: target.id, quality: options.quality, sizes: traitsOf(target.id).iconSizes };
  return (await callPillow(workspace, { task: "encode", ...settings }, drafts)).map((path) => ({ path }));
}

const reading = {
  from: PILLOW_READS,
  loss: LOSS.slight,
  warm: PILLOW,
  losses: eightBitLosses,
  convert: async (step) => render(step, await readWithPillow(step)),
} satisfies Partial<Route>;

const writing = { loss: LOSS.slight, warm: PILLOW, convert: write } satisfies Partial<Route>;

export const pillowEngine: Engine = {
  id: "pillow",
  name: "Pillow with libheif",
  licence: "MIT-CMU AND LGPL-3.0-or-later AND GPL-2.0-or-later",
  needs: PILLOW_NEEDS,
  routes: [
    ...eachTarget(SHARP_WRITES, ["keep_metadata"]).map((targets) => ({ ...reading, ...targets })),
    ...eachTarget(STILL_TARGETS, ["keep_metadata"]).map((targets) => ({
      ...writing,
      ...targets,
      from: [...SHARP_READS, ...PILLOW_READS],
    })),
    ...eachTarget(["apng"]).map((targets) => ({ ...writing, ...targets, from: ["gif", "webp", "avif", "apng"] })),
  ],
};
