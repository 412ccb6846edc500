import { joinNeeds } from "../../../../platform/sandbox/needs.ts";
import { READER_NEEDS } from "../../../document/inspect/index.ts";
import type { Engine } from "../../../engine.ts";
import { FONTTOOLS, OPENCV, PDFIUM, PIKEPDF, PILLOW, PYMUPDF } from "../../read/pdf-program.ts";

// Without OCR no scan could be proved clean, so Tesseract is not optional.
export const redactionEngine: Engine = {
  id: "pdf-redaction",
  name: "MuPDF, PDFium and Tesseract",
  licence: "AGPL-3.0-or-later AND MPL-2.0 AND Apache-2.0 AND BSD-3-Clause",
  needs: joinNeeds(PYMUPDF, PIKEPDF, PILLOW, PDFIUM, OPENCV, FONTTOOLS, READER_NEEDS, {
    programs: ["tesseract"],
    apt: ["tesseract-ocr-eng"],
    brew: ["tesseract-lang"],
  }),
  routes: [],
};
