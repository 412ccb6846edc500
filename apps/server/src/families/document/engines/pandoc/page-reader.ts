import { joinNeeds, type Needs, onMacOS } from "../../../../platform/sandbox/needs.ts";
import { pythonCommand, type WarmProgram } from "../../../../platform/sandbox/warm-program.ts";
import { PILLOW } from "../../../pdf/read/pdf-program.ts";
import { SLIDE_PACKAGES } from "../../formats.ts";
import { MARKUP_NEEDS } from "../../html-text/needs.ts";

/** Pandoc's readers ignore style sheets, skip parts of a book, and parse prices as mathematics. It has none for slides. */
export const PAGE_FORMATS = ["md", "html", "epub", ...SLIDE_PACKAGES];

/** Reads those formats as a browser shows them, and writes Pandoc's JSON tree. */
export const PAGE_READER: WarmProgram = {
  id: "page-reader",
  command: pythonCommand("families/document/engines/pandoc/pages/worker.py"),
  pythonPath: [
    "families/document/html-text",
    "families/shared/plain-text",
    "families/shared/embedded-pictures",
    "families/shared/ooxml",
  ],
};

export const PAGE_READER_NEEDS: Needs = joinNeeds(MARKUP_NEEDS, PILLOW, {
  programs: ["pandoc"],
  modules: ["yaml", "markdown_it", "mdit_py_plugins", "tinycss2", "cssselect2", "pptx"],
  apt: ["python3-yaml"],
  pip: [
    "markdown-it-py==4.4.0",
    "mdit-py-plugins==0.8.0",
    "tinycss2==1.5.1",
    "cssselect2==0.10.1",
    "python-pptx==1.0.2",
    onMacOS("pyyaml>=6"),
  ],
});
