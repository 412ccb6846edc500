import { warning } from "@filewright/protocol/catalogue";
import { selectPages } from "@filewright/protocol/rules/page-range";
import { joinNeeds } from "../../../../platform/sandbox/needs.ts";
import { type Engine, LOSS, type Route } from "../../../engine.ts";
import { convertPages } from "../../convert/convert-pages.ts";
import { SCAN_NEEDS } from "../../convert/read-scans.ts";
import { PILLOW, PYMUPDF, pdfProgram } from "../../read/pdf-program.ts";

const MUPDF = pdfProgram("mupdf", "families/pdf/engines/mupdf/convert_pages.py");
const LIGHT_PAGES = 20;
const LIGHT_WORD_PAGES = 5;
const LIGHT_DPI = 300;

const fromPdf = {
  from: ["pdf"],
  options: ["pages", "password"],
  warm: MUPDF,
  convert: (step) => convertPages(MUPDF, step),
} satisfies Partial<Route>;

const TEXT_OPTIONS = [...fromPdf.options, "languages"] satisfies Route["options"];

const rendering = {
  ...fromPdf,
  loss: LOSS.some,
  options: ["pages", "password", "resolution", "width", "height"],
  // One page of a large file, as for its preview, is still quick.
  cost({ facts: { pages = 1, locked } }, _, { pages: range, resolution = 0 }) {
    return !locked && selectPages(range, pages).length <= LIGHT_PAGES && resolution <= LIGHT_DPI ? "light" : "heavy";
  },
} satisfies Partial<Route>;

const rebuilding = {
  ...fromPdf,
  loss: LOSS.much,
  losses: () => [warning("pdf_layout_rebuilt")],
} satisfies Partial<Route>;

export const mupdfEngine: Engine = {
  id: "mupdf",
  name: "MuPDF",
  licence: "AGPL-3.0-or-later",
  needs: joinNeeds(PYMUPDF, PILLOW, SCAN_NEEDS, {
    modules: ["pptx", "xlsxwriter"],
    pip: ["python-pptx==1.0.2", "xlsxwriter==3.2.9"],
  }),
  routes: [
    { ...rendering, to: ["png", "tiff"] },
    { ...rendering, to: ["jpeg", "webp", "cbz"], options: [...rendering.options, "quality"] },
    { ...fromPdf, to: ["svg"], loss: LOSS.some },
    { ...fromPdf, to: ["txt"], loss: LOSS.much, options: TEXT_OPTIONS },
    { ...rebuilding, to: ["pptx"] },
    { ...rebuilding, to: ["html"], options: TEXT_OPTIONS },
    { ...rebuilding, to: ["xlsx"], options: [...TEXT_OPTIONS, "locale"] },
    { ...rebuilding, to: ["csv", "tsv"], options: [...TEXT_OPTIONS, "keep_formula_text"] },
    { ...rebuilding, to: ["md"], options: [...TEXT_OPTIONS, "pictures", "page_marks"] },
    {
      ...rebuilding,
      to: ["docx"],
      options: TEXT_OPTIONS,
      cost: ({ facts: { pages = Number.POSITIVE_INFINITY } }) => (pages <= LIGHT_WORD_PAGES ? "light" : "heavy"),
    },
    { ...fromPdf, from: ["xps", "oxps"], to: ["pdf"], loss: LOSS.slight, options: ["pages"] },
  ],
};
