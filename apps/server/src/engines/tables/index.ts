import { join } from "node:path";
import { warning } from "@filewright/protocol/catalogue";
import { DELIMITED } from "../../families/document/formats.ts";
import { FORMULA_TEXT } from "../../families/document/formula-text.ts";
import { holds } from "../../families/document/holds.ts";
import { readablePath } from "../../families/document/reader.ts";
import { titleOf } from "../../families/document/title.ts";
import { pythonCommand, type WarmProgram } from "../../sandbox/warm-program.ts";
import { type Engine, LOSS, type Route, type Step, type StepOutput } from "../engine.ts";

const TABLES: WarmProgram = { id: "tables", command: pythonCommand("engines/tables/convert_table.py") };

interface Reply {
  files: string[];
  has_formula_text: boolean;
}

async function convert({ input, target, options, workspace }: Step): Promise<StepOutput[]> {
  const request = {
    source: input.facts.format,
    target: target.id,
    title: titleOf(input),
    separator: options.separator === "tab" ? "\t" : options.separator,
    formula_text: FORMULA_TEXT,
  };
  const path = await readablePath(workspace, input, options);
  const { result, folder } = await workspace.call<Reply>(TABLES, request, { input: path });
  if (result.has_formula_text) workspace.warn(warning("formula_like_text"));
  return result.files.map((file) => ({ path: join(folder, file) }));
}

const shared = {
  to: ["xlsx", ...DELIMITED],
  options: ["separator", "encoding"],
  warm: TABLES,
  convert,
} satisfies Partial<Route>;

export const tables: Engine = {
  id: "tables",
  name: "CleverCSV and XlsxWriter",
  licence: "MIT AND BSD-2-Clause",
  needs: {
    modules: ["clevercsv", "lxml", "xlsxwriter"],
    apt: ["python3-lxml"],
    pip: ["clevercsv==0.8.5", "xlsxwriter==3.2.9"],
  },
  routes: [
    { ...shared, from: DELIMITED, loss: LOSS.none },
    // Excel saves "Unicode text" as TXT, and web exports are often HTML under an XLS name.
    { ...shared, from: ["txt"], loss: LOSS.some },
    {
      ...shared,
      from: ["html"],
      loss: LOSS.some,
      options: ["encoding"],
      losses: () => [warning("page_tables_only")],
      when: (facts) => holds(facts, "tables"),
    },
  ],
};
