import { join } from "node:path";
import type { ConvertOptions, Warning } from "@filewright/protocol";
import { type Format, formatOf, type WarningCode, warning } from "@filewright/protocol/catalogue";
import { selectPages } from "@filewright/protocol/rules/page-range";
import type { Workspace } from "../../../platform/sandbox/workspace.ts";
import { readablePath } from "../../document/inspect/index.ts";
import type { StagedFile } from "../../facts.ts";
import { CHECKER } from "./checker.ts";
import { RESULT_READERS, SOURCE_READERS } from "./readers.ts";
import { asResults } from "./stage.ts";
import type { Verdict } from "./verdict.ts";

/** A result that lacks fewer words is never withheld, because the warning can quote them all. */
const MIN_LOST_WORDS_TO_WITHHOLD = 10;

interface Finding {
  count: number;
  words: string;
  place: string;
}

interface Comparison {
  lost?: Finding;
  total?: number;
  revealed?: Finding;
  errors?: Finding;
}

/** The source's text as the checker stored it, and what the checker needs to read that source again. */
export interface SourceText {
  files: Record<string, string>;
  scope: object;
}

/** Reads the text that a conversion to `target` should keep. */
export async function readSource(
  workspace: Workspace,
  file: StagedFile,
  target: Format,
  options: ConvertOptions,
): Promise<SourceText> {
  const { format, family, pages = 1 } = file.facts;
  const isDocument = family === "document";
  const scope = {
    format,
    is_result: false,
    source_kind: formatOf(format).kind,
    target: target.id,
    target_kind: target.kind,
    pages: options.pages ? selectPages(options.pages, pages) : undefined,
    encoding: isDocument ? "utf-8" : options.encoding,
    password: options.password,
  };
  const source = isDocument ? await readablePath(workspace, file, options) : file.path;
  const { folder } = await workspace.call(CHECKER, { task: "read", reader: SOURCE_READERS[format], scope }, { source });
  return { files: { source, "source.json": join(folder, "source.json") }, scope };
}

function report(code: WarningCode, finding: Finding | undefined): Warning[] {
  if (!finding) return [];
  const [unit = "", ...position] = finding.place.split(" ");
  return [warning(code, { ...finding, unit, position: position.join(" ") })];
}

export async function compareWords(
  workspace: Workspace,
  source: SourceText,
  format: string,
  results: { path: string }[],
): Promise<Verdict> {
  const request = {
    task: "compare",
    reader: RESULT_READERS[format],
    source_scope: source.scope,
    scope: { ...source.scope, format, is_result: true, encoding: "utf-8", pages: undefined, password: undefined },
    results: results.length,
  };
  const files = { ...source.files, ...asResults(results) };
  const { lost, total = 0, revealed, errors } = (await workspace.call<Comparison>(CHECKER, request, files)).result;
  const isMostlyLost = lost && lost.count > Math.max(total / 2, MIN_LOST_WORDS_TO_WITHHOLD);
  return {
    warnings: [
      ...report("hidden_text_shown", revealed),
      ...report("content_lost", lost),
      ...report("error_cells_gained", errors),
    ],
    faults: (lost?.count ?? 0) + (revealed?.count ?? 0) + (errors?.count ?? 0),
    isChecked: true,
    withholdReason: isMostlyLost ? `most of its text is missing, from “${lost.words}” (${lost.place}) on` : undefined,
  };
}
