import { join } from "node:path";
import type { ConvertOptionName } from "@filewright/protocol";
import { DATA_FORMATS, warning } from "@filewright/protocol/catalogue";
import { hasFeature } from "../../../document/facts.ts";
import { DELIMITED } from "../../../document/formats.ts";
import { readablePath } from "../../../document/inspect/index.ts";
import { formulaTextWarning } from "../../../document/output/formula-text.ts";
import { hiddenCellsWarning } from "../../../document/output/hidden-cells.ts";
import { titleOf } from "../../../document/output/title.ts";
import { type Engine, LOSS, type Route, type Step, type StepOutput } from "../../../engine.ts";
import type { Facts } from "../../../facts.ts";
import { type Ambiguity, warnOfAmbiguousColumns } from "../../../shared/typed-cells/ambiguous-columns.ts";
import { conventionsOf } from "../../../shared/typed-cells/conventions.ts";
import { RECORDS, RECORDS_NEEDS } from "./client.ts";

const DATA = DATA_FORMATS.map(({ id }) => id);
const MAX_QUOTED_PARTS = 10;

interface Reply {
  labels: string[];
  left_out: string[];
  ambiguous: Ambiguity[];
  has_formula_text: boolean;
  lacks_hidden_cells: boolean;
  guessed_encoding: string | null;
}

function quoted(parts: string[]): string {
  const shown = parts.slice(0, MAX_QUOTED_PARTS).map((part) => `“${part.slice(0, 60)}”`);
  return [...shown, ...(parts.length > shown.length ? ["…"] : [])].join(", ");
}

async function convert({ input, target, options, workspace }: Step): Promise<StepOutput[]> {
  const source = input.facts.format;
  const request = {
    source,
    target: target.id,
    title: titleOf(input),
    encoding: options.encoding,
    separator: options.separator === "tab" ? "\t" : options.separator,
    conventions: conventionsOf(options.locale),
    keep_formula_text: options.keep_formula_text,
    keep_hidden_cells: options.keep_hidden_cells,
  };
  const path = source === "xlsx" ? await readablePath(workspace, input, options) : input.path;
  const { result, folder } = await workspace.call<Reply>(RECORDS, request, { input: path });
  if (result.guessed_encoding) workspace.warn(warning("encoding_guessed", { encoding: result.guessed_encoding }));
  if (result.has_formula_text) workspace.warn(formulaTextWarning(options));
  if (result.lacks_hidden_cells) workspace.warn(hiddenCellsWarning());
  if (result.left_out.length > 0) {
    const code = DATA.includes(source) ? "outer_fields_lost" : "title_rows_lost";
    workspace.warn(warning(code, { parts: quoted(result.left_out) }));
  }
  warnOfAmbiguousColumns(workspace, result.ambiguous);
  return result.labels.map((label, index) => ({ path: join(folder, `output-${index}`), label: label || undefined }));
}

/** LibreOffice reads the others, and calculates the formulas that have no saved value. */
function hasReadableValues(facts: Facts): boolean {
  return (
    !(hasFeature(facts, "formulas") && hasFeature(facts, "stale_values")) && !hasFeature(facts, "strict_namespaces")
  );
}

function route(from: string[], to: string[], options: ConvertOptionName[]): Route {
  return { from, to, options, loss: LOSS.none, warm: RECORDS, convert };
}

export const recordsEngine: Engine = {
  id: "records",
  name: "PyYAML, Expat, openpyxl and XlsxWriter",
  licence: "MIT AND BSD-2-Clause",
  needs: RECORDS_NEEDS,
  routes: [
    ...DATA.map((id) => route([id], [...DATA.filter((other) => other !== id), "txt"], ["encoding"])),
    ...DATA.map((id) => route([id], ["xlsx"], id === "xml" ? ["encoding", "locale"] : ["encoding"])),
    route(DATA, ["csv"], ["encoding", "separator", "keep_formula_text"]),
    route(DATA, ["tsv"], ["encoding", "keep_formula_text"]),
    route(DELIMITED, DATA, ["encoding", "separator", "locale"]),
    { ...route(["xlsx"], DATA, ["password", "keep_hidden_cells"]), when: hasReadableValues },
    // Only LibreOffice's own file is read. An uploaded one may have formulas without values too.
    { ...route(["fods"], DATA, ["keep_hidden_cells"]), when: () => false },
  ],
};
