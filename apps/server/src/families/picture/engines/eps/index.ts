import { checkPixelLimit, neededScale, resultSize } from "@filewright/protocol/rules/picture/geometry";
import { joinNeeds, optionalNeeds } from "../../../../platform/sandbox/needs.ts";
import { type Engine, LOSS, type Step, type StepOutput } from "../../../engine.ts";
import { pathForFormat } from "../../../examine.ts";
import { factsOf } from "../../../facts.ts";
import { assemble, PDF_EDITOR_NEEDS } from "../../../pdf/edit/index.ts";
import { runDecoder } from "../../pipeline/decoding.ts";
import { PILLOW_NEEDS, PIPELINE_NEEDS } from "../../pipeline/needs.ts";
import { decoderRoutes } from "../../pipeline/routes.ts";
import { type Page, selectedPages } from "../../pipeline/step.ts";

const LOWEST_DPI = 10;

function runGhostscript(step: Step, format: string, flags: string[]): Promise<Page[]> {
  const path = pathForFormat(step.workspace, format);
  return runDecoder(step, async () => {
    await step.workspace.run(["gs", "-q", "-dSAFER", "-dEPSCrop", ...flags, "-o", path, step.input.path]);
    return [{ path }];
  });
}

function rasterise(step: Step): Promise<Page[]> {
  const facts = factsOf("picture", step.input);
  const scale = neededScale(facts, step.options);
  checkPixelLimit(resultSize(facts, { width: facts.width * scale }), step.workspace.settings.FILEWRIGHT_MAX_MEGAPIXELS);
  const dpi = Math.max(LOWEST_DPI, scale * (facts.dpi ?? 0)).toFixed(3);
  const flags = ["-sDEVICE=pngalpha", `-r${dpi}`, "-dTextAlphaBits=4", "-dGraphicsAlphaBits=4"];
  return runGhostscript(step, "png", flags);
}

function toPdf(step: Step): Promise<StepOutput[]> {
  return runGhostscript(step, "pdf", ["-sDEVICE=pdfwrite", "-dPDFSETTINGS=/prepress", "-dAutoRotatePages=/None"]);
}

/** Poppler keeps shapes and text as they are, and passes JPEGs through. */
async function fromPdf(step: Step): Promise<StepOutput[]> {
  const { input, options, workspace } = step;
  const pages = selectedPages(step).map((index) => index + 1);
  // Poppler takes a password only as an argument, where other users of the machine could read it.
  const { encrypted } = factsOf("pdf", input);
  const source = encrypted
    ? await assemble(workspace.reportingTo({ warn() {} }), [{ path: input.path, pages, password: options.password }])
    : input.path;
  const outputs: StepOutput[] = [];
  for (const page of pages.map((number, index) => `${encrypted ? index + 1 : number}`)) {
    const path = pathForFormat(workspace, "eps");
    await workspace.run(["pdftops", "-eps", "-level3", "-f", page, "-l", page, source, path]);
    outputs.push({ path });
  }
  return outputs;
}

export const epsEngine: Engine = {
  id: "eps",
  name: "Ghostscript and Poppler for EPS",
  licence: "AGPL-3.0-or-later AND GPL-2.0-or-later",
  needs: joinNeeds(
    { programs: ["gs", "pdftops"], apt: ["ghostscript", "poppler-utils"], brew: ["ghostscript", "poppler"] },
    // Pillow reads the header of an EPS. The PDF editor decrypts a protected PDF.
    PILLOW_NEEDS,
    optionalNeeds(PDF_EDITOR_NEEDS),
    PIPELINE_NEEDS,
  ),
  routes: [
    ...decoderRoutes(rasterise, { from: ["eps"], options: ["resolution"] }),
    { from: ["eps"], to: ["pdf"], loss: LOSS.slight, convert: toPdf },
    {
      from: ["pdf"],
      to: ["eps"],
      loss: LOSS.slight,
      options: ["pages", "password"],
      convert: fromPdf,
    },
  ],
};
