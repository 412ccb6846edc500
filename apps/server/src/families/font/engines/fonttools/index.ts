import { joinNeeds } from "../../../../platform/sandbox/needs.ts";
import { type Engine, LOSS } from "../../../engine.ts";
import { convertFont } from "../../worker-calls.ts";
import { FONTTOOLS, FONTTOOLS_NEEDS } from "./client.ts";

/** Brotli at its best takes seconds for each megabyte, as does converting thousands of glyphs. */
const LIGHT_BYTES = 2 ** 20;

export const fontToolsEngine: Engine = {
  id: "fonttools",
  name: "fontTools and woff2",
  licence: "MIT",
  needs: joinNeeds(FONTTOOLS_NEEDS, { programs: ["woff2_compress"], apt: ["woff2"], brew: ["woff2"] }),
  routes: [
    {
      from: ["ttf", "otf", "woff", "woff2", "eot", "ttc", "dfont", "ttx"],
      to: ["ttf", "otf", "woff", "woff2", "eot", "ttx"],
      loss: LOSS.none,
      cost: ({ size }) => (size <= LIGHT_BYTES ? "light" : "heavy"),
      warm: FONTTOOLS,
      convert: (step) => convertFont(FONTTOOLS, step),
    },
  ],
};
