import { join } from "node:path";
import type { Warning } from "@filewright/protocol";
import { warning } from "@filewright/protocol/catalogue";
import { renamed } from "@filewright/protocol/rules/output-name";
import { listPages } from "@filewright/protocol/rules/page-range";
import { examineResult } from "../../families/examine.ts";
import { ensure } from "../../families/family.ts";
import { PDF_EDITOR } from "../../families/pdf/edit/index.ts";
import { pdfPagesEngine } from "../../families/pdf/engines/pdf-pages/index.ts";
import { checkIsPdf } from "../pdf-input.ts";
import type { Tool } from "../tool.ts";

interface Report {
  pages: number;
  /** The pages that the original had, if it still tells. */
  total: number | null;
  /** By their numbers in the original. */
  lost: number[];
  /** By their numbers in the result. */
  incomplete: number[];
  /** Something besides the pages is damaged or missing. */
  isRestDamaged: boolean;
  signed: boolean;
}

function countOf({ pages: recovered, total, lost }: Report): Warning {
  if (total === null) return warning("pdf_page_list_lost", { recovered });
  if (lost.length === 0) return warning("pdf_all_recovered", { recovered, total });
  return warning("pdf_pages_lost", { recovered, total, pages: listPages(lost) });
}

export const repairTool: Tool<"repair"> = {
  name: "repair",
  engines: [pdfPagesEngine],

  checkInput(input) {
    const { format, problem } = input.findings;
    // A file whose header is destroyed is known as a PDF only by its name, and has not been searched for pages.
    const lacksHeader = format === null && problem?.params?.format === "PDF";
    if (!lacksHeader && problem?.params?.reason !== "repairable") checkIsPdf(input);
  },

  // Every stream of the file is decoded.
  admit: () => "heavy",

  async run({ inputs: [input], options: { password }, workspace }) {
    ensure(input, "there is no file");
    const files = { "damaged.pdf": input.path };
    const { result: report, folder } = await workspace.call<Report>(PDF_EDITOR, { task: "repair", password }, files);
    const [path, name] = [join(folder, "result.pdf"), renamed(input.name, "pdf", "-repaired")];
    const { facts } = await examineResult(workspace, { path, name, format: "pdf", password });
    ensure(facts.pages === report.pages, `it has ${facts.pages} pages instead of ${report.pages}`);

    workspace.warn(countOf(report));
    const { incomplete, isRestDamaged, signed } = report;
    if (incomplete.length > 0) workspace.warn(warning("pdf_pages_incomplete", { pages: listPages(incomplete) }));
    if (isRestDamaged) workspace.warn(warning("pdf_parts_lost"));
    if (signed) workspace.warn(warning("pdf_signature_lost"));
    return [{ path, name, format: "pdf" }];
  },
};
