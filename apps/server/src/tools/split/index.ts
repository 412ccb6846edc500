import { join } from "node:path";
import {
  checkOneWayToSplit,
  partName,
  plannedParts,
  splitLosses,
  type WrittenPart,
} from "@filewright/protocol/rules/pdf/split";
import { factsOf } from "../../families/facts.ts";
import { PDF_EDITOR } from "../../families/pdf/edit/index.ts";
import { pdfPagesEngine } from "../../families/pdf/engines/pdf-pages/index.ts";
import { admitPdf, checkHasPdfPages, openPdfPages } from "../pdf-input.ts";
import { known, type Tool } from "../tool.ts";

type PartFile = WrittenPart & { name: string };

export const splitTool: Tool<"split"> = {
  name: "split",
  engines: [pdfPagesEngine],
  checkInput: checkHasPdfPages,

  admit({ inputs, options }) {
    checkOneWayToSplit(options);
    const { pages } = known(inputs[0]).facts;
    if (pages) plannedParts(options, pages);
    return admitPdf(inputs[0], options.password);
  },

  async run({ inputs, options, workspace }) {
    const { password, max_bytes: maxBytes } = options;
    const file = await openPdfPages(workspace, inputs[0], password);
    const facts = factsOf("pdf", file);
    const { pages = 1, encrypted = false } = facts;
    const request = { task: "split", password, isProtected: encrypted, ranges: plannedParts(options, pages), maxBytes };
    const { result: parts, folder } = await workspace.call<PartFile[]>(PDF_EDITOR, request, { "0.pdf": file.path });

    splitLosses(facts, options, parts).forEach(workspace.warn);
    return parts.map(({ name }, index) => ({
      path: join(folder, name),
      name: partName(file.name, index, parts),
      format: "pdf",
    }));
  },
};
