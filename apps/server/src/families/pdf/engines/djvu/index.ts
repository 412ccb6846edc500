import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { selectPages } from "@filewright/protocol/rules/page-range";
import { joinNeeds } from "../../../../platform/sandbox/needs.ts";
import { type Engine, LOSS, type Step, type StepOutput } from "../../../engine.ts";
import { factsOf } from "../../../facts.ts";
import { chosenPages, PDF_EDITOR_NEEDS } from "../../edit/index.ts";
import { DJVU_INSPECT_NEEDS } from "../../inspect/index.ts";
import { pdfProgram } from "../../read/pdf-program.ts";

const TEXT_LAYER = pdfProgram("djvu-text", "families/pdf/engines/djvu/text_layer.py");

function pageFlag({ input, options }: Step): string {
  const count = input.facts.pages ?? 1;
  return `-page=${options.pages ? selectPages(options.pages, count).join(",") : `1-${count}`}`;
}

async function withText({ input, options, workspace }: Step, pictures: string): Promise<string> {
  const zones = workspace.pathFor("zones.txt");
  const pages = selectPages(options.pages, input.facts.pages ?? 1);
  const script = pages.map((page) => `select ${page}; size; print-txt\n`).join("");
  await writeFile(zones, (await workspace.run(["djvused", "-u", input.path], { input: script })).stdout);
  const { folder } = await workspace.call(TEXT_LAYER, {}, { "pages.pdf": pictures, "zones.txt": zones });
  return join(folder, "result.pdf");
}

async function toPdf(step: Step): Promise<StepOutput[]> {
  const path = step.workspace.pathFor("pages.pdf");
  // The quality is for pages in colour; black and white ones stay lossless.
  await step.workspace.run(["ddjvu", "-format=pdf", "-quality=85", pageFlag(step), step.input.path, path]);
  return [{ path: factsOf("pdf", step.input).hasText ? await withText(step, path) : path }];
}

async function toText(step: Step): Promise<StepOutput[]> {
  const path = step.workspace.pathFor("text.txt");
  await step.workspace.run(["djvutxt", pageFlag(step), step.input.path, path]);
  // Columns, regions and paragraphs end in control characters.
  await step.workspace.run(["sed", "-i.marked", "s/[\v\f\x1d\x1f]//g", path]);
  return [{ path }];
}

async function fromPdf({ input, options, workspace }: Step): Promise<StepOutput[]> {
  const path = workspace.pathFor("pages.djvu");
  const resolution = Math.max(options.resolution ?? 300, 72);
  const pages = await chosenPages(workspace, input, options);
  await workspace.run(["pdf2djvu", "-q", "-j0", `--dpi=${resolution}`, "-o", path, pages]);
  return [{ path }];
}

export const djvuEngine: Engine = {
  id: "djvu",
  name: "DjVuLibre",
  licence: "GPL-2.0-only",
  needs: joinNeeds(DJVU_INSPECT_NEEDS, PDF_EDITOR_NEEDS, { programs: ["ddjvu", "djvutxt", "sed"] }),
  routes: [
    {
      from: ["djvu"],
      to: ["pdf"],
      loss: LOSS.slight,
      options: ["pages"],
      convert: toPdf,
    },
    {
      from: ["djvu"],
      to: ["txt"],
      loss: LOSS.some,
      options: ["pages"],
      // A file without text goes through PDF, where its pages are recognised.
      when: (facts) => facts.family === "pdf" && facts.hasText === true,
      convert: toText,
    },
  ],
};

/** A separate engine, because Homebrew has no pdf2djvu, and DjVu can be read without it. */
export const pdf2djvuEngine: Engine = {
  id: "pdf2djvu",
  name: "pdf2djvu",
  licence: "GPL-2.0-only",
  // Without DjVuLibre, the result could not be verified.
  needs: joinNeeds(PDF_EDITOR_NEEDS, DJVU_INSPECT_NEEDS, { programs: ["pdf2djvu"], apt: ["pdf2djvu"] }),
  routes: [
    {
      from: ["pdf"],
      to: ["djvu"],
      loss: LOSS.some,
      options: ["pages", "password", "resolution"],
      cost: () => "heavy",
      convert: fromPdf,
    },
  ],
};
