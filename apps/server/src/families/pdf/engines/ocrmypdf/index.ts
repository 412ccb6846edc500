import type { Engine } from "../../../engine.ts";
import { OCR_NEEDS } from "./client.ts";

export const ocrmypdfEngine: Engine = {
  id: "ocrmypdf",
  name: "OCRmyPDF and Tesseract",
  licence: "MPL-2.0 AND Apache-2.0 AND BSD-3-Clause",
  needs: OCR_NEEDS,
  routes: [],
};
