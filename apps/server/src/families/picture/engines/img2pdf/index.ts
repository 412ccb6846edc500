import { joinNeeds } from "../../../../platform/sandbox/needs.ts";
import { type Engine, LOSS } from "../../../engine.ts";
import { PILLOW_NEEDS, PIPELINE_NEEDS } from "../../pipeline/needs.ts";
import { pictureCost, SHAPE_OPTIONS } from "../../pipeline/routes.ts";
import { IMG2PDF, picturesForPdf, putOnPages } from "./client.ts";

export const img2pdfEngine: Engine = {
  id: "img2pdf",
  name: "img2pdf",
  licence: "LGPL-3.0-or-later",
  needs: joinNeeds(
    { modules: ["img2pdf", "PIL"], apt: ["python3-pikepdf"], pip: ["img2pdf==0.6.3"] },
    { pip: PILLOW_NEEDS.pip },
    PIPELINE_NEEDS,
  ),
  routes: [
    {
      from: ["jpeg", "png", "gif", "tiff", "webp"],
      to: ["pdf"],
      loss: LOSS.slight,
      options: [...SHAPE_OPTIONS, "quality", "page_size"],
      cost: pictureCost,
      warm: IMG2PDF,
      convert: async (step) => [{ path: await putOnPages(step, await picturesForPdf(step)) }],
    },
  ],
};
