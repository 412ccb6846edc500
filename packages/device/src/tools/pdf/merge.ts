import { ensure } from "@filewright/protocol/rules/errors";
import { withInputName } from "@filewright/protocol/rules/inputs";
import { renamed } from "@filewright/protocol/rules/output-name";
import { selectPages } from "@filewright/protocol/rules/page-range";
import { passwordFor } from "@filewright/protocol/rules/passwords";
import { checkRangeCount } from "@filewright/protocol/rules/pdf/merge";
import { needsServer } from "../../errors.ts";
import type { Cost, KnownFile, Reporter } from "../../families/family.ts";
import { familyOf } from "../../families/index.ts";
import { editingCost } from "../../families/pdf/cost.ts";
import { inspectPdf } from "../../families/pdf/inspect.ts";
import { type JoinedFile, joinPdfs } from "../../families/pdf/join.ts";
import { convert, costOf } from "../convert/converter.ts";
import { known, type Tool } from "../tool.ts";
import { admitted, checkHasPdfPages } from "./inputs.ts";

/** It keeps the input's name, for its bookmark. */
async function asPdf(file: KnownFile, { warn }: Reporter): Promise<KnownFile> {
  if (file.facts.format === "pdf") return file;
  const [content, ...others] = await convert(file, "pdf", {}, { warn, progress() {} });
  ensure(content && others.length === 0, "it did not come out as one PDF");
  return { content, name: file.name, facts: await inspectPdf(content) };
}

export const mergeTool: Tool<"merge"> = {
  name: "merge",

  checkInput(input) {
    const { format } = known(input).facts;
    if (format === "pdf") return checkHasPdfPages(input);
    if (familyOf(format) !== familyOf("jpeg")) throw needsServer(`Merging ${format.toUpperCase()} files`);
  },

  async admit({ inputs, options }) {
    checkRangeCount(options.pages, inputs.length);
    const conversions: Cost[] = [];
    let pages = 0;
    for (const [index, input] of inputs.entries()) {
      await withInputName(input, index, async () => {
        const file = admitted(input, passwordFor(options, index));
        if (file.facts.format !== "pdf") conversions.push(await costOf(file, "pdf", {}));
        else if (file.facts.pages) pages += selectPages(options.pages?.[index], file.facts.pages).length;
      });
    }
    const joining = editingCost(inputs.map(known), { pages });
    return {
      seconds: conversions.reduce((sum, { seconds }) => sum + seconds, joining.seconds),
      memory: joining.memory + Math.max(0, ...conversions.map(({ memory }) => memory)),
      isWorse: conversions.some(({ isWorse }) => isWorse),
    };
  },

  async run({ inputs, options }, reporter) {
    const share = inputs.some((input) => known(input).facts.format !== "pdf") ? 0.7 : 0;
    const files: JoinedFile[] = [];
    for (const [index, input] of inputs.entries()) {
      const file = await withInputName(input, index, () => asPdf(known(input), reporter));
      files.push({ file, range: options.pages?.[index], password: passwordFor(options, index) });
      reporter.progress((share * files.length) / inputs.length);
    }
    const joining = { ...reporter, progress: (fraction: number) => reporter.progress(share + (1 - share) * fraction) };
    return [{ file: await joinPdfs(files, renamed(known(inputs[0]).name, "pdf", "-merged"), joining) }];
  },
};
