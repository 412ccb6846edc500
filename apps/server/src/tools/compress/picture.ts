import { stat } from "node:fs/promises";
import { formatOf, warning } from "@filewright/protocol/catalogue";
import { type Attempt, fitInto, LOWEST_QUALITY, type Setting } from "@filewright/protocol/rules/picture/fit-picture";
import { examineResult } from "../../families/examine.ts";
import { factsOf, type StagedFile } from "../../families/facts.ts";
import { callPillow, readWithPillow } from "../../families/picture/engines/pillow/client.ts";
import { measureStrokes } from "../../families/picture/engines/sharp/client.ts";
import { renderPages } from "../../families/picture/pipeline/render.ts";
import { verifyPicture } from "../../families/picture/verify/index.ts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";
import type { ToolRun } from "../tool.ts";

/** A PNG without a quality stays lossless; with one it gets a palette. */
const QUALITY = {
  jpeg: { low: 85, medium: 72, high: 50 },
  png: { low: undefined, medium: 90, high: 50 },
};

/** Returns a function that writes a JPEG, PNG, APNG or GIF again, as small as the setting allows. */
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

/** Returns the path of a smaller picture of the same format, or the input's path if it cannot be made smaller. */
export async function compressPicture({ options, workspace }: ToolRun<"compress">, file: StagedFile): Promise<string> {
  const facts = factsOf("picture", file);
  const { format } = facts;
  const attempt = await compressorFor(workspace, file);

  async function within(limit: number): Promise<Attempt> {
    const picture = { ...facts, size: file.size };
    const fitting = { limit, picture, measureStrokes: () => measureStrokes(workspace, format, file.path) };
    const found = await fitInto(fitting, attempt);
    // If the limit cannot be met, the picture keeps its width.
    return found.size <= limit || !found.width ? found : attempt({ quality: LOWEST_QUALITY });
  }

  const best =
    options.max_bytes && options.max_bytes < file.size
      ? await within(options.max_bytes)
      : await attempt({ quality: QUALITY[format === "jpeg" ? "jpeg" : "png"][options.level] });
  if (best.size >= file.size) return file.path;

  const result = await examineResult(workspace, { path: best.path, name: file.name, format });
  await verifyPicture({ source: file, results: [result], options: { width: best.width } }, workspace);
  const { width, height } = factsOf("picture", result);
  if (best.width) workspace.warn(warning("picture_scaled_down", { width, height }));
  return best.path;
}
