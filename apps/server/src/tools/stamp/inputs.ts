import { formatOf } from "@filewright/protocol/catalogue";
import { withInputName } from "@filewright/protocol/rules/inputs";
import { ServiceError } from "../../errors.ts";
import { factsOf, type StagedFile } from "../../families/facts.ts";
import { ensure } from "../../families/family.ts";
import type { CostClass } from "../../platform/queue/job-queue.ts";
import type { Converter } from "../convert/converter.ts";
import { admitPdf, checkHasPdfPages } from "../pdf-input.ts";
import { type Input, known, type ToolRequest, type ToolRun } from "../tool.ts";

/** Enough for a whole A4 page at 250 dpi. */
const MAX_SIDE = 3000;
/** A drawing has no pixels of its own, so it is drawn large enough for print. */
const VECTOR_SIDE = 2000;
const PHOTOS = ["jpeg", "heic", "avif"];

export function checkIsPdfOrPicture(input: Input, converter: Converter): void {
  const { facts } = known(input);
  if (facts.family === "picture") converter.plan(facts, "png");
  else checkHasPdfPages(input);
}

/** The first input is the PDF, and any others are pictures. */
export function admitPdfAndPictures({ inputs, options, converter }: ToolRequest<"stamp" | "fill">): CostClass {
  const [pdf, ...pictures] = inputs.map(known);
  if (pdf?.facts.format !== "pdf" || pictures.some(({ facts }) => facts.family !== "picture")) {
    throw new ServiceError("invalid_request", "The first file must be a PDF, and any other file must be a picture.");
  }
  const costs = [admitPdf(pdf, options.password), ...pictures.map((picture) => converter.cost(picture, "png", {}))];
  return costs.includes("heavy") ? "heavy" : "light";
}

async function toEmbeddable(
  { workspace, converter }: ToolRun<"stamp" | "fill">,
  file: StagedFile,
): Promise<StagedFile> {
  const { width, height, format, transparent, pages = 1 } = factsOf("picture", file);
  const side = formatOf(format).kind === "vector" ? VECTOR_SIDE : Math.min(Math.max(width, height), MAX_SIDE);
  const isPhoto = PHOTOS.includes(format) && !transparent;
  // With a size, the picture is always drawn again: upright, and without its location.
  const size = width > height ? { width: side } : { height: side };
  const options = { ...size, ...(isPhoto && { quality: 90 }), ...(pages > 1 && { pages: "1" }) };
  const quiet = workspace.reportingTo({ progress() {}, warn() {} });
  const [picture] = await converter.convert(quiet, file, isPhoto ? "jpeg" : "png", options);
  ensure(picture, "the converter wrote nothing");
  return picture;
}

/** The inputs after the PDF, each as a PNG or JPEG. */
export async function picturesOf(run: ToolRun<"stamp" | "fill">): Promise<StagedFile[]> {
  const pictures = [];
  for (const [index, input] of run.inputs.entries()) {
    if (index > 0) pictures.push(await withInputName(input, index, () => toEmbeddable(run, known(input))));
  }
  return pictures;
}
