import { joinNeeds } from "../../../platform/sandbox/needs.ts";
import { pythonCommand, type WarmProgram } from "../../../platform/sandbox/warm-program.ts";
import { READER_NEEDS } from "../../document/inspect/index.ts";
import { PDFIUM, PIKEPDF, PILLOW } from "../../pdf/read/pdf-program.ts";

export const CHECKER: WarmProgram = {
  id: "content-check",
  command: pythonCommand("families/shared/content-check/python/worker.py"),
  pythonPath: ["families/shared/plain-text"],
  requestsPerProcess: 1000,
  rehearsals: ["read_pdf", "read_word", "read_workbook", "read_slides"].map((reader) => ({ task: "load", reader })),
};

export const CONTENT_NEEDS = joinNeeds(READER_NEEDS, PDFIUM, PIKEPDF, PILLOW, {
  programs: ["pdftotext"],
  modules: ["lxml", "cmarkgfm", "cssselect", "tinycss2", "xlrd", "mobi"],
  apt: ["python3-lxml", "poppler-utils"],
  brew: ["poppler"],
  pip: ["cmarkgfm==2025.10.22", "cssselect==1.2.0", "tinycss2==1.5.1", "xlrd==2.0.2", "mobi==0.4.1"],
});
