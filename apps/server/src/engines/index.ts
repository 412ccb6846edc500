import { archivesEngine } from "./archives/index.ts";
import type { Engine } from "./engine.ts";
import { libreOffice } from "./libreoffice/index.ts";
import { mupdfEngine } from "./mupdf/index.ts";
import { pdf2docxEngine } from "./pdf2docx/index.ts";
import { sharpEngine } from "./sharp/index.ts";

/** Between routes of equal loss and length, the earlier engine wins. */
export const ENGINES: Engine[] = [
  sharpEngine,
  // media
  libreOffice,
  mupdfEngine,
  pdf2docxEngine,
  // pdf
  // fonts
  archivesEngine,
  // web
];
