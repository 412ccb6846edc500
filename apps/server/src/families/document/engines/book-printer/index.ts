import { join } from "node:path";
import { warning } from "@filewright/protocol/catalogue";
import { CHROMIUM_NEEDS } from "../../../../platform/sandbox/chromium-needs.ts";
import { joinNeeds } from "../../../../platform/sandbox/needs.ts";
import { nodeCommand, pythonCommand, type WarmProgram } from "../../../../platform/sandbox/warm-program.ts";
import { type Engine, LOSS, type Step, type StepOutput } from "../../../engine.ts";
import { PIKEPDF } from "../../../pdf/read/pdf-program.ts";
import { PAPER_INCHES, PIXELS_PER_INCH } from "../../../web/paper.ts";
import { MARKUP_NEEDS } from "../../html-text/needs.ts";
import { DOCUMENT_FONTS } from "../../output/fonts.ts";
import { titleOf } from "../../output/title.ts";
import { FILES, LAYOUT, pdfNameOf } from "./layout.ts";

/** Lays a book out in parts, and joins their PDFs afterwards. */
const BINDER: WarmProgram = {
  id: "book-binder",
  command: pythonCommand("families/document/engines/book-printer/worker.py"),
  pythonPath: ["families/document/html-text"],
};

const PRINTER: WarmProgram = {
  id: "book-printer",
  command: nodeCommand("families/document/engines/book-printer/print.worker.ts"),
  requestsPerProcess: 50,
};

/** Chromium stretches brackets and roots only with a font that has a MATH table. */
const MATH_FONT = { apt: ["fonts-dejavu-extra"] };
const LIGHT_BYTES = 300_000;

async function convert({ input, options, workspace }: Step): Promise<StepOutput[]> {
  const paper = PAPER_INCHES[options.page_size ?? "a4"].map((inches) => inches * PIXELS_PER_INCH);
  const request = { task: "lay_out", title: titleOf(input), paper, is_paper_chosen: Boolean(options.page_size) };
  const laidOut = await workspace.call<{ parts: number; links_pictures: boolean }>(BINDER, request, {
    input: input.path,
  });
  if (laidOut.result.links_pictures) workspace.warn(warning("linked_pictures_lost"));
  const layout = { [LAYOUT]: join(laidOut.folder, LAYOUT) };
  const printed = await workspace.call(PRINTER, {}, { ...layout, [FILES]: join(laidOut.folder, FILES) });
  const names = Array.from({ length: laidOut.result.parts }, (_, part) => pdfNameOf(part));
  const parts = Object.fromEntries(names.map((name) => [name, join(printed.folder, name)]));
  const { folder } = await workspace.call(BINDER, { task: "bind" }, { ...layout, ...parts });
  return [{ path: join(folder, "output") }];
}

export const bookPrinter: Engine = {
  id: "book-printer",
  name: "Chromium (offline) and pikepdf",
  licence: "BSD-3-Clause AND MPL-2.0",
  needs: joinNeeds(CHROMIUM_NEEDS, MARKUP_NEEDS, PIKEPDF, DOCUMENT_FONTS, MATH_FONT),
  routes: [
    {
      from: ["epub"],
      to: ["pdf"],
      loss: LOSS.slight,
      options: ["page_size"],
      // A book takes longer to convert than other files of its size.
      cost: ({ size }) => (size <= LIGHT_BYTES ? "light" : "heavy"),
      warm: PRINTER,
      fallsBackOnFailure: true,
      convert,
    },
  ],
};
