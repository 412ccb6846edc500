import { join } from "node:path";
import { warning } from "@filewright/protocol/catalogue";
import { joinNeeds } from "../../../../platform/sandbox/needs.ts";
import { pythonCommand, type WarmProgram } from "../../../../platform/sandbox/warm-program.ts";
import { type Engine, LOSS, type Route, type Step, type StepOutput } from "../../../engine.ts";
import { type Ambiguity, warnOfAmbiguousColumns } from "../../../shared/typed-cells/ambiguous-columns.ts";
import { conventionsOf } from "../../../shared/typed-cells/conventions.ts";
import { hasFeature } from "../../facts.ts";
import { DELIMITED } from "../../formats.ts";
import { READER_NEEDS, readablePath } from "../../inspect/index.ts";
import { formulaTextWarning } from "../../output/formula-text.ts";
import { titleOf } from "../../output/title.ts";

const TABLES: WarmProgram = {
  id: "tables",
  command: pythonCommand("families/document/engines/tables/convert_table.py"),
  pythonPath: ["families/shared/plain-text", "families/shared/typed-cells", "families/document/sheet-markdown"],
};

interface Reply {
  files: string[];
  has_formula_text?: boolean;
  ambiguous?: Ambiguity[];
}

async function convert({ input, target, ends, options, workspace }: Step): Promise<StepOutput[]> {
  const request = {
    source: input.facts.format,
    target: target.id,
    title: titleOf(input),
    separator: options.separator === "tab" ? "\t" : options.separator,
    conventions: conventionsOf(options.locale),
    keep_formula_text: options.keep_formula_text ?? false,
  };
  const path = await readablePath(workspace, input, options);
  const { result, folder } = await workspace.call<Reply>(TABLES, request, { input: path });
  if (result.has_formula_text) workspace.warn(formulaTextWarning(options));
  // Warn only for spreadsheets: in other targets, a text column looks the same as a typed one.
  if (ends.target.kind === "sheet") warnOfAmbiguousColumns(workspace, result.ambiguous);
  return result.files.map((file) => ({ path: join(folder, file) }));
}

/** A route for each kind of target, since each has options of its own. */
function routes(route: Omit<Route, "to" | "convert">): Route[] {
  const { options = [] } = route;
  return [
    { ...route, to: ["xlsx"], options: [...options, "locale"], warm: TABLES, convert },
    { ...route, to: DELIMITED, options: [...options, "locale", "keep_formula_text"], warm: TABLES, convert },
  ];
}

export const tables: Engine = {
  id: "tables",
  name: "CleverCSV and XlsxWriter",
  licence: "MIT AND BSD-2-Clause",
  needs: joinNeeds(READER_NEEDS, {
    programs: ["python3"],
    modules: ["clevercsv", "cssselect", "lxml", "tinycss2", "xlsxwriter"],
    apt: ["python3-lxml"],
    pip: ["clevercsv==0.8.5", "cssselect==1.2.0", "tinycss2==1.5.1", "xlsxwriter==3.2.9"],
  }),
  routes: [
    ...routes({ from: DELIMITED, loss: LOSS.none, options: ["separator", "encoding"] }),
    { from: DELIMITED, to: ["md"], loss: LOSS.slight, options: ["separator", "encoding"], warm: TABLES, convert },
    // Excel saves "Unicode text" as TXT, and web exports are often HTML under an XLS name.
    ...routes({ from: ["txt"], loss: LOSS.some, options: ["separator", "encoding"] }),
    ...routes({
      from: ["html"],
      loss: LOSS.some,
      options: ["encoding"],
      losses: () => [warning("page_tables_only")],
      when: (facts) => hasFeature(facts, "tables"),
    }),
  ],
};
