import { warning } from "@filewright/protocol/catalogue";
import { withInputName } from "@filewright/protocol/rules/inputs";
import { organizedPages } from "@filewright/protocol/rules/organize";
import { renamed } from "@filewright/protocol/rules/output-name";
import { factsOf } from "../../families/facts.ts";
import { arrange } from "../../families/pdf/edit/index.ts";
import { pdfPagesEngine } from "../../families/pdf/engines/pdf-pages/index.ts";
import { admitPdf, checkHasPdfPages, openPdfPages } from "../pdf-input.ts";
import { known, passwordFor, type Tool } from "../tool.ts";

const LIGHT_FILES = 20;

export const organizeTool: Tool<"organize"> = {
  name: "organize",
  engines: [pdfPagesEngine],
  checkInput: checkHasPdfPages,

  async admit({ inputs, options }) {
    const costs = [];
    for (const [index, input] of inputs.entries()) {
      costs.push(await withInputName(input, index, () => admitPdf(input, passwordFor(options, index))));
    }
    return costs.includes("heavy") || inputs.length > LIGHT_FILES ? "heavy" : "light";
  },

  async run({ inputs, options, workspace }) {
    const files = [];
    for (const [index, input] of inputs.entries()) {
      const password = passwordFor(options, index);
      const file = await withInputName(input, index, () => openPdfPages(workspace, input, password));
      files.push({ ...file, facts: factsOf("pdf", file), password, index, needsPassword: known(input).facts.locked });
    }
    const counts = files.map(({ facts }) => facts.pages ?? 1);
    const pages = organizedPages(options, counts);
    const usedIndexes = new Set(pages.map(({ input }) => input));
    const used = files.filter(({ index }) => usedIndexes.has(index));
    const guarded = used.find(({ needsPassword }) => needsPassword) ?? used.find(({ facts }) => facts.encrypted);

    const path = await arrange(workspace, {
      files: files.map(({ path, password }) => ({ path, password })),
      pages: pages.map(({ input, ...page }) => ({ file: input, ...page })),
      protectedLike: guarded?.index,
    });
    if (used.some(({ facts }) => facts.signed)) workspace.warn(warning("pdf_signature_lost"));
    if (guarded && used.length > 1) workspace.warn(warning("pdf_protection_shared", { name: guarded.name }));
    return [{ path, name: renamed(known(inputs[0]).name, "pdf", "-organized"), format: "pdf" }];
  },
};
