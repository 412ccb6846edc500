import { formatOf, warning } from "@filewright/protocol/catalogue";
import { findLargestFitting, logAxis } from "@filewright/protocol/rules/find-largest-fitting";
import { type OfficePackage, openPackage, type Repacked } from "../../families/document/pictures/index.ts";
import { verify } from "../../families/document/verify.ts";
import { examineResult } from "../../families/examine.ts";
import type { StagedFile } from "../../families/facts.ts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";
import type { ToolRun } from "../tool.ts";

/** Office's own choices for print, web and e-mail. */
const DPI_OF_LEVEL = { low: 220, medium: 150, high: 96 };
/** Ordinary print in a picture can just be read at the lowest. */
const DPI_RANGE: [number, number] = [72, 600];
/** The quality rises with the resolution, so the size grows faster than the area. */
const DPI_AXIS = logAxis(2.2);

export const isOfficePackage = (format: string): boolean => formatOf(format).office === "ooxml";

/** 85 at 220 dpi, 72 at 150 and 57 at 96. */
const qualityAt = (dpi: number): number => Math.min(95, Math.round(72 + 33 * Math.log(dpi / DPI_OF_LEVEL.medium)));

const repackAt = (opened: OfficePackage, dpi: number): Promise<Repacked> =>
  opened.repack({ dpi, quality: qualityAt(dpi) });

/** Finds the sharpest pictures with which the file fits. If none do, it returns the smallest file. */
export function fitPackage(opened: OfficePackage, limit: number): Promise<Repacked> {
  const from = { value: DPI_OF_LEVEL.low, size: limit };
  const search = { limit, range: DPI_RANGE, axis: DPI_AXIS, from, closeEnough: 0.85 };
  return findLargestFitting(search, (dpi) => repackAt(opened, dpi));
}

/** Verifies the file that is delivered, and reports what it lost. */
export async function acceptPackage(
  workspace: Workspace,
  source: StagedFile,
  { path, dpi, isSigned, password }: Omit<Repacked, "size"> & { isSigned: boolean; password?: string },
): Promise<StagedFile> {
  const result = await examineResult(workspace, { path, name: source.name, format: source.facts.format, password });
  verify({ source, results: [result], options: {} });
  if (dpi) workspace.warn(warning("office_resolution_lowered", { dpi }));
  if (isSigned) workspace.warn(warning("office_signature_lost"));
  return result;
}

export async function compressOffice(
  { options, workspace }: ToolRun<"compress">,
  file: StagedFile,
): Promise<StagedFile> {
  const { max_bytes: limit, level, password } = options;
  const opened = await openPackage(workspace, file, { password });
  const fitted = limit && limit < file.size ? await fitPackage(opened, limit) : undefined;
  // If the limit cannot be met, the coarsest pictures would be of no use.
  const best =
    fitted && limit && fitted.size <= limit ? fitted : await repackAt(opened, DPI_OF_LEVEL[fitted ? "high" : level]);
  if (best.size >= file.size && !opened.hasLocations) return file;
  return acceptPackage(workspace, file, { ...best, isSigned: opened.isSigned, password });
}
