import { stat } from "node:fs/promises";
import type { Warning } from "@filewright/protocol";
import { formatOf, warning } from "@filewright/protocol/catalogue";
import { smallerPicture } from "@filewright/protocol/rules/picture/compress";
import type { Attempt, Setting } from "@filewright/protocol/rules/picture/fit-picture";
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
import { withoutLocation } from "./without-location.ts";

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

  const best = await smallerPicture({ ...facts, size: file.size }, options, {
    attempt,
    measureStrokes: async () => (format === "avif" ? null : measureStrokes(workspace, format, file.path)),
    withoutLocation: () => withoutLocation(workspace, file),
  });
  if ("same" in best) return best.same ?? file;

  const result = await examineResult(workspace, { path: best.path, name: file.name, format });
  await verifyPicture({ source: file, results: [result], options: { width: best.width } }, workspace);
  const { width, height } = factsOf("picture", result);
  best.warnings?.forEach(workspace.warn);
  if (best.width) workspace.warn(warning("picture_scaled_down", { width, height }));
  return result;
}
