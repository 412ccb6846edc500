import { basename, join } from "node:path";
import { PAPERS, type Placement } from "@filewright/protocol/rules/picture/paper";
import { pythonCommand, type WarmProgram } from "../../../../platform/sandbox/warm-program.ts";
import { factsOf } from "../../../facts.ts";
import { readPages } from "../../pipeline/read.ts";
import { renderPages } from "../../pipeline/render.ts";
import { type PictureStep, selectedPages } from "../../pipeline/step.ts";

export const IMG2PDF: WarmProgram = {
  id: "img2pdf",
  command: pythonCommand("families/picture/engines/img2pdf/worker.py"),
};

/** A JPEG is embedded unchanged. Other photos become JPEGs, and the rest stays lossless. */
export async function picturesForPdf(step: PictureStep, isPhoto = false): Promise<string[]> {
  const { format, transparent, colours, mirrored } = factsOf("picture", step.input);
  const { width, height, quality, background, crop, rotate } = step.options;
  if (format === "jpeg" && !(mirrored || width || height || quality || crop || rotate)) return [step.input.path];
  const isLossy = (isPhoto || quality || ["jpeg", "webp", "heic"].includes(format)) && colours !== "bilevel";
  return renderPages(step, await readPages(step), {
    encoding: isLossy && (!transparent || background) ? "jpeg" : "png",
  });
}

/** Returns the path of a PDF with a page for each picture. Without a placement, the options and the source decide. */
export async function putOnPages(step: PictureStep, pictures: string[], placement?: Placement): Promise<string> {
  const { input, options, workspace } = step;
  const files = Object.fromEntries([input.path, ...pictures].map((path) => [basename(path), path]));
  const request = {
    // The worker cannot open a HEIC, which states no resolution anyway.
    source: input.facts.format === "heic" ? null : basename(input.path),
    pages: selectedPages(step),
    pictures: pictures.map((path) => basename(path)),
    resized: Boolean(options.width || options.height),
    pixel_aspect: factsOf("picture", input).pixelAspect ?? 1,
    paper: options.page_size ? PAPERS[options.page_size] : null,
    placement,
  };
  const { result, folder } = await workspace.call<string>(IMG2PDF, request, files);
  return join(folder, result);
}
