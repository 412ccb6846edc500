import { join } from "node:path";
import { splitName, type WarningCode, warning } from "@filewright/protocol/catalogue";
import { listPages, selectPages } from "@filewright/protocol/rules/page-range";
import type { WarmProgram } from "../../../platform/sandbox/warm-program.ts";
import { formulaTextWarning } from "../../document/output/formula-text.ts";
import type { Step, StepOutput } from "../../engine.ts";
import { type Ambiguity, warnOfAmbiguousColumns } from "../../shared/typed-cells/ambiguous-columns.ts";
import { conventionsOf } from "../../shared/typed-cells/conventions.ts";
import { withScansRead } from "./read-scans.ts";

interface Written {
  files: string[];
  /** The pictures that a Markdown file links to. */
  sideFiles?: string[];
  warnings?: WarningCode[];
  ambiguous?: Ambiguity[];
  has_formula_text?: boolean;
  /** The pages that have figures outside their tables. */
  figures_left_out?: number[];
}

/** Sends a document and its selected page numbers to a warm program, and returns the files that it wrote. */
export async function convertPages(program: WarmProgram, step: Step): Promise<StepOutput[]> {
  const { input, target, options, workspace } = await withScansRead(step);
  const request = {
    ...options,
    target: target.id,
    pages: selectPages(options.pages, input.facts.pages ?? 1),
    title: splitName(input.name).stem,
    conventions: conventionsOf(options.locale),
    maxMegapixels: workspace.settings.FILEWRIGHT_MAX_MEGAPIXELS,
  };
  const name = input.facts.format === "pdf" ? "file.pdf" : "file.xps";
  const { result, folder } = await workspace.call<Written>(program, request, {
    [name]: input.path,
  });
  for (const code of result.warnings ?? []) workspace.warn(warning(code));
  if (result.figures_left_out?.length) {
    workspace.warn(warning("pdf_figures_left_out", { pages: listPages(result.figures_left_out) }));
  }
  warnOfAmbiguousColumns(workspace, result.ambiguous);
  if (result.has_formula_text) workspace.warn(formulaTextWarning(options));
  const sideFiles = result.sideFiles?.map((file) => join(folder, file));
  return result.files.map((file) => ({ path: join(folder, file), sideFiles }));
}
