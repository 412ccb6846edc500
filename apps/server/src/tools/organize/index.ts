import { withInputName } from "@filewright/protocol/rules/inputs";
import { passwordFor } from "@filewright/protocol/rules/passwords";
import { organizedName, organizedPages, organizedProtection } from "@filewright/protocol/rules/pdf/organize";
import { factsOf } from "../../families/facts.ts";
import { arrange } from "../../families/pdf/edit/index.ts";
import { pdfPagesEngine } from "../../families/pdf/engines/pdf-pages/index.ts";
import { admitPdf, checkHasPdfPages, joiningCost, namingDamagedInput, openPdfPages } from "../pdf-input.ts";
import { known, type Tool } from "../tool.ts";

export const organizeTool: Tool<"organize"> = {
  name: "organize",
  engines: [pdfPagesEngine],
  checkInput: checkHasPdfPages,

  async admit({ inputs, options }) {
    for (const [index, input] of inputs.entries()) {
      await withInputName(input, index, () => admitPdf(input, passwordFor(options, index)));
    }
    return joiningCost(inputs);
  },

  async run({ inputs, options, workspace }) {
    const files = [];
    for (const [index, input] of inputs.entries()) {
      const password = passwordFor(options, index);
      const file = await withInputName(input, index, () => openPdfPages(workspace, input, password));
      files.push({ ...file, facts: factsOf("pdf", file), password, needsPassword: known(input).facts.locked });
    }
    const counts = files.map(({ facts }) => facts.pages ?? 1);
    const pages = organizedPages(options, counts);
    const { protectedLike, warnings } = organizedProtection(files, pages);

    const arranging = arrange(workspace, {
      files: files.map(({ path, password }) => ({ path, password })),
      pages: pages.map(({ input, ...page }) => ({ file: input, ...page })),
      protectedLike,
    });
    const path = await namingDamagedInput(inputs, arranging);
    warnings.forEach(workspace.warn);
    return [{ path, name: organizedName(known(inputs[0]).name, pages, counts), format: "pdf" }];
  },
};
