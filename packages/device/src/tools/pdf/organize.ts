import { withInputName } from "@filewright/protocol/rules/inputs";
import { passwordFor } from "@filewright/protocol/rules/passwords";
import { refuseUnlessPdfPages } from "@filewright/protocol/rules/pdf/inputs";
import { editingLosses } from "@filewright/protocol/rules/pdf/losses";
import { organizedName, organizedPages, organizedProtection } from "@filewright/protocol/rules/pdf/organize";
import type { JoinedPdf } from "@filewright/protocol/rules/pdf/protection";
import { editingCost } from "../../families/pdf/cost.ts";
import type { Choice } from "../../families/pdf/edit/build.ts";
import { choose, draft, finish } from "../../families/pdf/edit/save.ts";
import { Source } from "../../families/pdf/edit/source.ts";
import { openKnown } from "../../families/pdf/join.ts";
import { reading } from "../../families/pdf/open.ts";
import { type Input, known, type Tool } from "../tool.ts";
import { admitted, checkHasPdfPages } from "./inputs.ts";

type OpenFile = JoinedPdf & { source: Source };

async function open(input: Input, password?: string): Promise<OpenFile> {
  const file = known(input);
  const { pdf, facts } = await openKnown(file, password);
  refuseUnlessPdfPages(facts);
  return { name: file.name, facts, needsPassword: file.facts.locked, source: new Source(pdf) };
}

export const organizeTool: Tool<"organize"> = {
  name: "organize",
  checkInput: checkHasPdfPages,

  async admit({ inputs, options }) {
    for (const [index, input] of inputs.entries()) {
      await withInputName(input, index, () => admitted(input, passwordFor(options, index)));
    }
    const files = inputs.map(known);
    const counts = files.flatMap(({ facts }) => facts.pages ?? []);
    return editingCost(files, { pages: counts.length === files.length ? organizedPages(options, counts).length : 0 });
  },

  async run({ inputs, options }, { warn, progress }) {
    const files: OpenFile[] = [];
    for (const [index, input] of inputs.entries()) {
      files.push(await withInputName(input, index, () => open(input, passwordFor(options, index))));
    }
    const counts = files.map(({ source }) => source.pages.length);
    const pages = organizedPages(options, counts);
    const { protectedLike = -1, warnings } = organizedProtection(files, pages);
    const choices: Choice[] = [];
    for (const { input, page, rotate } of pages) {
      const file = files[input];
      if (file) choices.push(await withInputName(file, input, () => reading(() => choose(file.source, page, rotate))));
    }
    progress(0.2);
    return reading(async () => {
      const organized = await draft(choices, files[protectedLike]?.source.pdf.protection);
      progress(0.7);
      [...editingLosses([organized.losses]), ...warnings].forEach(warn);
      return [{ file: await finish(organized, organizedName(known(inputs[0]).name, pages, counts)) }];
    });
  },
};
