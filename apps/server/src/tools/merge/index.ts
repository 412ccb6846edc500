import { withInputName } from "@filewright/protocol/rules/inputs";
import { renamed } from "@filewright/protocol/rules/output-name";
import { passwordFor } from "@filewright/protocol/rules/passwords";
import { dynamicForm } from "@filewright/protocol/rules/pdf/losses";
import { checkRangeCount } from "@filewright/protocol/rules/pdf/merge";
import PQueue from "p-queue";
import { passwordRequired, ServiceError } from "../../errors.ts";
import { pdfPagesEngine } from "../../families/pdf/engines/pdf-pages/index.ts";
import { asPdf } from "../as-pdf.ts";
import { joiningCost, namingDamagedInput } from "../pdf-input.ts";
import { known, type Tool, type ToolRun } from "../tool.ts";
import { type JoinedPart, joinPdfs, partOf } from "./join-pdfs.ts";

const CONVERTED_AT_ONCE = 2;

async function partFor(run: ToolRun<"merge">, index: number): Promise<JoinedPart> {
  const { inputs, options, converter, workspace } = run;
  const input = known(inputs[index]);
  const password = passwordFor(options, index);
  const file = await asPdf(workspace.reportingTo({ progress() {} }), converter, input, password);
  const selection = { name: input.name, isAlone: inputs.length === 1, range: options.pages?.[index], password };
  return { ...partOf(file, selection), needsPassword: input.facts.format === "pdf" && input.facts.locked };
}

export const mergeTool: Tool<"merge"> = {
  name: "merge",
  engines: [pdfPagesEngine],

  checkInput(input, converter) {
    const { facts } = known(input);
    if (facts.family === "pdf" && facts.isDynamicForm) throw dynamicForm();
    if (facts.format === "pdf") return;
    if (converter.hasRoute(facts, "pdf")) return void converter.plan(facts, "pdf");
    const message = `Merging ${facts.format.toUpperCase()} files is unsupported. Choose PDFs, pictures or documents.`;
    throw new ServiceError("unsupported_conversion", message);
  },

  async admit({ inputs, options, converter }) {
    checkRangeCount(options.pages, inputs.length);
    const costs = [];
    for (const [index, input] of inputs.entries()) {
      const cost = await withInputName(input, index, () => {
        const file = known(input);
        if (file.facts.locked && !passwordFor(options, index)) throw passwordRequired();
        return file.facts.format === "pdf" ? "light" : converter.cost(file, "pdf", {});
      });
      costs.push(cost);
    }
    return costs.includes("heavy") ? "heavy" : joiningCost(inputs);
  },

  async run(run) {
    const { inputs, workspace } = run;
    let done = 0;
    const queue = new PQueue({ concurrency: CONVERTED_AT_ONCE });
    const parts = await queue
      .addAll(
        inputs.map((input, index) => async () => {
          const part = await withInputName(input, index, () => partFor(run, index));
          workspace.progress((0.7 * ++done) / inputs.length);
          return part;
        }),
      )
      .finally(() => queue.clear());

    const assembling = workspace.reportingTo({ progress: (fraction) => workspace.progress(0.7 + 0.3 * fraction) });
    const name = renamed(known(inputs[0]).name, "pdf", "-merged");
    const { path } = await namingDamagedInput(inputs, joinPdfs(assembling, parts, name));
    return [{ path, name, format: "pdf" }];
  },
};
