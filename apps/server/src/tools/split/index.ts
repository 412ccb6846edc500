import { join } from "node:path";
import { warning } from "@filewright/protocol/catalogue";
import { renamed } from "@filewright/protocol/rules/output-name";
import { listPages } from "@filewright/protocol/rules/page-range";
import { checkOneWayToSplit, partSuffix, plannedParts } from "@filewright/protocol/rules/split";
import { factsOf } from "../../families/facts.ts";
import { type EditLosses, PDF_EDITOR, warnOfLosses } from "../../families/pdf/edit/index.ts";
import { pdfPagesEngine } from "../../families/pdf/engines/pdf-pages/index.ts";
import { admitPdf, checkHasPdfPages, openPdfPages } from "../pdf-input.ts";
import { known, type Tool } from "../tool.ts";

interface WrittenPart extends EditLosses {
  name: string;
  size: number;
  pages: number[];
  /** Of the bookmark at which it starts. */
  title: string | null;
}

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
    const { pages = 1, encrypted = false, signed } = factsOf("pdf", file);
    const request = { task: "split", password, isProtected: encrypted, ranges: plannedParts(options, pages), maxBytes };
    const { result: parts, folder } = await workspace.call<WrittenPart[]>(PDF_EDITOR, request, { "0.pdf": file.path });

    if (signed) workspace.warn(warning("pdf_signature_lost"));
    warnOfLosses(workspace, parts);
    const tooLarge = parts.filter(({ size }) => maxBytes && size > maxBytes).flatMap((part) => part.pages);
    if (tooLarge.length > 0) workspace.warn(warning("page_too_large", { pages: listPages(tooLarge) }));
    return parts.map(({ name, title }, index) => ({
      path: join(folder, name),
      name: renamed(file.name, "pdf", partSuffix(index, parts.length, title ?? undefined)),
      format: "pdf",
    }));
  },
};
