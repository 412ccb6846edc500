import { render, sheetsOf } from "../../families/picture/render.ts";
import { SHARP, SHARP_READS } from "../../families/picture/sharp/index.ts";
import { SHARP_WRITES } from "../../families/picture/sharp/requests.ts";
import { eachTarget } from "../../families/picture/step.ts";
import { type Engine, LOSS, type Route } from "../engine.ts";

const DRAWINGS = ["svg", "svgz"];

const route = {
  loss: LOSS.slight,
  warm: SHARP,
  convert: async (step) => render(step, await sheetsOf(step)),
} satisfies Partial<Route>;

export const sharpEngine: Engine = {
  id: "sharp",
  name: "sharp (libvips)",
  licence: "Apache-2.0 AND LGPL-3.0-or-later",
  needs: {},
  routes: [
    ...eachTarget(SHARP_WRITES, ["keep_metadata"]).map((targets) => ({
      ...route,
      ...targets,
      from: SHARP_READS.filter((format) => !DRAWINGS.includes(format)),
    })),
    ...eachTarget(SHARP_WRITES, ["resolution"]).map((targets) => ({ ...route, ...targets, from: DRAWINGS })),
  ],
};
