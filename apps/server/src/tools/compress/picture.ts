import { stat } from "node:fs/promises";
import { warning } from "@filewright/protocol/catalogue";
import type { Engine } from "../../engines/engine.ts";
import { sharpEngine } from "../../engines/sharp/index.ts";
import { examineResult } from "../../families/examine.ts";
import { factsOf, type StagedFile } from "../../families/facts.ts";
import { drawWithSharp } from "../../families/picture/sharp/index.ts";
import { traitsOf } from "../../families/picture/traits.ts";
import { verifyPicture } from "../../families/picture/verify.ts";
import type { ToolRun } from "../tool.ts";
import { type Attempt, fitInto, type Setting } from "./fit-picture.ts";

export const PICTURE_COMPRESSORS: Engine[] = [sharpEngine];

/** A PNG without a quality stays lossless; with one it gets a palette. */
const QUALITY = {
  jpeg: { low: 85, medium: 72, high: 50 },
  png: { low: undefined, medium: 90, high: 50 },
};

/** Gives the path of a smaller PNG or JPEG, or the file's own where it cannot be bettered. */
export async function compressPicture({ options, workspace }: ToolRun<"compress">, file: StagedFile): Promise<string> {
  const facts = factsOf("picture", file);
  const { format } = facts;
  const attempt = async (setting: Setting): Promise<Attempt> => {
    const traits = { ...traitsOf(format), deep: !setting.quality };
    const drawing = { encoding: format, target: format, traits, options: setting, effort: "smallest" } as const;
    const [path = ""] = await drawWithSharp(workspace, format, [{ path: file.path }], drawing);
    return { ...setting, path, size: (await stat(path)).size };
  };

  const best =
    options.max_bytes && options.max_bytes < file.size
      ? await fitInto(options.max_bytes, facts, attempt)
      : await attempt({ quality: QUALITY[format === "png" ? "png" : "jpeg"][options.level] });
  if (best.size >= file.size) return file.path;

  const result = await examineResult(workspace, { path: best.path, name: file.name, format });
  verifyPicture({ source: file, results: [result], options: { width: best.width } });
  const { width, height } = factsOf("picture", result);
  if (best.width) workspace.warn(warning("picture_scaled_down", { width, height }));
  return best.path;
}
