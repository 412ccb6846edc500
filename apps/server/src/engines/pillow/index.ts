import { warning } from "@filewright/protocol/catalogue";
import { decoding } from "../../families/picture/decoding.ts";
import { callPillow, PILLOW, PILLOW_NEEDS, PILLOW_READS } from "../../families/picture/pillow/index.ts";
import { byOptions, chosenPages, draft, keepsAnimation, render, sheetsOf } from "../../families/picture/render.ts";
import { SHARP_READS } from "../../families/picture/sharp/index.ts";
import { SHARP_WRITES, type Sheet } from "../../families/picture/sharp/requests.ts";
import { traitsOf } from "../../families/picture/traits.ts";
import { type Engine, LOSS, type Route, type Step, type StepOutput } from "../engine.ts";

const STILL_TARGETS = ["ico", "icns", "heic", "avif", "qoi"];

function read(step: Step): Promise<Sheet[]> {
  const { input, options, workspace } = step;
  return decoding(step, async () => {
    if (SHARP_READS.includes(input.facts.format)) return sheetsOf(step);
    const wanted = { pages: chosenPages(step), animated: keepsAnimation(step), metadata: !!options.keep_metadata };
    const paths = await callPillow(workspace, { task: "decode", format: input.facts.format, ...wanted }, [input.path]);
    return paths.map((path) => ({ path }));
  });
}

async function write(step: Step): Promise<StepOutput[]> {
  const { target, options, workspace } = step;
  const drafts = await draft(step, await read(step));
  const settings = { format: target.id, quality: options.quality, sizes: traitsOf(target.id).iconSizes };
  return (await callPillow(workspace, { task: "encode", ...settings }, drafts)).map((path) => ({ path }));
}

const reading = {
  from: PILLOW_READS,
  loss: LOSS.slight,
  warm: PILLOW,
  losses: (facts) => ("deep" in facts && facts.deep && !facts.hdr ? [warning("depth_reduced")] : []),
  convert: async (step) => render(step, await read(step)),
} satisfies Partial<Route>;

const writing = { loss: LOSS.slight, warm: PILLOW, convert: write } satisfies Partial<Route>;

export const pillowEngine: Engine = {
  id: "pillow",
  name: "Pillow with libheif",
  licence: "MIT-CMU AND LGPL-3.0-or-later AND GPL-2.0-or-later",
  needs: PILLOW_NEEDS,
  routes: [
    ...byOptions(SHARP_WRITES, ["keep_metadata"]).map((targets) => ({ ...reading, ...targets })),
    ...byOptions(STILL_TARGETS, ["keep_metadata"]).map((targets) => ({
      ...writing,
      ...targets,
      from: [...SHARP_READS, ...PILLOW_READS],
    })),
    ...byOptions(["apng"]).map((targets) => ({ ...writing, ...targets, from: ["gif", "webp", "avif", "apng"] })),
  ],
};
