import { stat } from "node:fs/promises";
import type { Warning } from "@filewright/protocol";
import { formatOf, warning } from "@filewright/protocol/catalogue";
import { type Attempt, fitInto, LOWEST_QUALITY, type Setting } from "@filewright/protocol/rules/picture/fit-picture";
import { examineResult } from "../../families/examine.ts";
import { factsOf, type StagedFile } from "../../families/facts.ts";
import { ensure } from "../../families/family.ts";
import { callPillow, readWithPillow } from "../../families/picture/engines/pillow/client.ts";
import { measureStrokes } from "../../families/picture/engines/sharp/client.ts";
import { renderPages } from "../../families/picture/pipeline/render.ts";
import { verifyPicture } from "../../families/picture/verify/index.ts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";
import { draft, type Work } from "../draft.ts";
import type { ToolRun } from "../tool.ts";
import { isWorthTheLoss } from "./is-worth-the-loss.ts";
import { withoutLocation } from "./without-location.ts";

/** A PNG without a quality stays lossless; with one it gets a palette. */
const PNG_QUALITY = { low: undefined, medium: 90, high: 50 };
const QUALITIES: Record<string, Record<ToolRun<"compress">["options"]["level"], number | undefined>> = {
  jpeg: { low: 85, medium: 72, high: 50 },
  png: PNG_QUALITY,
  apng: PNG_QUALITY,
  webp: { low: 82, medium: 68, high: 45 },
  avif: { low: 65, medium: 50, high: 35 },
  gif: { low: 85, medium: 60, high: 35 },
};

export const isCompressiblePicture = (format: string): boolean => format in QUALITIES;

/** Returns a function that writes a JPEG, PNG, APNG, WebP or GIF again, as small as the setting allows. */
export async function compressorFor(
  workspace: Workspace,
  file: StagedFile,
): Promise<(setting: Setting) => Promise<Attempt>> {
  const { format } = file.facts;
  const encoding = format === "apng" ? "png" : format;
  const step = { input: file, target: formatOf(format), options: {}, workspace };
  const pages = format === "apng" ? await readWithPillow(step) : [{ path: file.path }];

  return async (setting) => {
    const settings = { encoding, traits: { deep: !setting.quality }, effort: "smallest" } as const;
    const rendered = await renderPages({ ...step, options: setting }, pages, settings);
    // sharp writes an animation's frames as one tall PNG, which gives them one palette.
    const [path = ""] =
      format === "apng"
        ? await callPillow(workspace, { task: "animate" }, [...rendered, ...pages.map(({ path }) => path)])
        : rendered;
    return { ...setting, path, size: (await stat(path)).size };
  };
}

/** sharp does not write AVIF here, so that is converted to its own format. */
function converterFor(work: Work, file: StagedFile): (setting: Setting) => Promise<Attempt & { warnings: Warning[] }> {
  return async ({ quality, width }) => {
    const options = { quality, ...(width && { width }) };
    const { files, size, warnings } = await draft(work, file, { target: file.facts.format, options });
    ensure(files[0], "the converter wrote nothing");
    return { quality, width, path: files[0].path, size, warnings };
  };
}

/** Returns a smaller picture of the same format, or `file` itself if it cannot be made smaller and has no location. */
export async function compressPicture(run: ToolRun<"compress">, file: StagedFile): Promise<StagedFile> {
  const { options, workspace } = run;
  const facts = factsOf("picture", file);
  const { format } = facts;
  type Made = Attempt & { warnings?: Warning[] };
  const attempt: (setting: Setting) => Promise<Made> =
    format === "avif" ? converterFor(run, file) : await compressorFor(workspace, file);

  async function within(limit: number): Promise<Made> {
    const picture = { ...facts, size: file.size };
    const strokes = async (): Promise<number | null> =>
      format === "avif" ? null : measureStrokes(workspace, format, file.path);
    const found = await fitInto({ limit, picture, measureStrokes: strokes }, attempt);
    // If the limit cannot be met, the picture keeps its width.
    return found.size <= limit || !found.width ? found : attempt({ quality: LOWEST_QUALITY });
  }

  let best =
    options.max_bytes && options.max_bytes < file.size
      ? await within(options.max_bytes)
      : await attempt({ quality: QUALITIES[format]?.[options.level] });
  if (best.quality ? !isWorthTheLoss(best.size, file.size, options.max_bytes) : best.size >= file.size) {
    const same = await withoutLocation(workspace, file);
    if (same) return same;
    // Only encoding it again removes its location.
    if (best.size > file.size) best = await within(file.size);
    if (best.size > file.size) return file;
  }

  const result = await examineResult(workspace, { path: best.path, name: file.name, format });
  await verifyPicture({ source: file, results: [result], options: { width: best.width } }, workspace);
  const { width, height } = factsOf("picture", result);
  best.warnings?.forEach(workspace.warn);
  if (best.width) workspace.warn(warning("picture_scaled_down", { width, height }));
  return result;
}
