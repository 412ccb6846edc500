import { joinNeeds } from "../../../../platform/sandbox/needs.ts";
import { type Engine, LOSS, type Route } from "../../../engine.ts";
import { PILLOW_NEEDS, PIPELINE_NEEDS } from "../../pipeline/needs.ts";
import { pictureCost, SHAPE_OPTIONS } from "../../pipeline/routes.ts";
import { IMG2PDF, picturesForPdf, putOnPages } from "./client.ts";

const TO_PDF: Omit<Route, "from"> = {
  to: ["pdf"],
  loss: LOSS.slight,
  options: [...SHAPE_OPTIONS, "quality", "page_size"],
  cost: pictureCost,
  warm: IMG2PDF,
  convert: async (step) => [{ path: await putOnPages(step, await picturesForPdf(step)) }],
};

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
    { ...TO_PDF, from: ["jpeg", "png", "gif", "tiff", "webp"] },
    // By way of JPEG, each of its pictures would become a PDF of its own.
    { ...TO_PDF, from: ["heic"] },
  ],
};
