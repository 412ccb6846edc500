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

/** With fewer, a second process would take longer to open the file than it saves. */
const PARTS_WORTH_SHARING = 300;

/** Many parts are written by two processes. */
function sharesOf(ranges: number[][] | undefined): (number[][] | undefined)[] {
  if (!ranges || ranges.length < PARTS_WORTH_SHARING) return [ranges];
  const middle = Math.ceil(ranges.length / 2);
  return [ranges.slice(0, middle), ranges.slice(middle)];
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
    const facts = factsOf("pdf", file);
    const { pages = 1, encrypted = false } = facts;
    const request = { task: "split", password, isProtected: encrypted, maxBytes };
    const shares = sharesOf(plannedParts(options, pages)).map(async (ranges, index) => {
      const reporting = index === 0 ? workspace : workspace.reportingTo({ progress() {} });
      const files = { "0.pdf": file.path };
      const { result, folder } = await reporting.call<PartFile[]>(PDF_EDITOR, { ...request, ranges }, files);
      return result.map((part) => ({ ...part, path: join(folder, part.name) }));
    });
    const parts = (await Promise.all(shares)).flat();

    splitLosses(facts, options, parts).forEach(workspace.warn);
    return parts.map(({ path }, index) => ({ path, name: partName(file.name, index, parts), format: "pdf" }));
  },
};
