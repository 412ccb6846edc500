import { refuseUnlessPdfPages } from "@filewright/protocol/rules/pdf/inputs";
import {
  checkOneWayToSplit,
  partName,
  plannedParts,
  splitLosses,
  type WrittenPart,
} from "@filewright/protocol/rules/pdf/split";
import { tooLargeForDevice } from "../../errors.ts";
import { editingCost } from "../../families/pdf/cost.ts";
import { finish } from "../../families/pdf/edit/save.ts";
import { Source } from "../../families/pdf/edit/source.ts";
import { partsByBookmarks, partsByRanges, partsBySize } from "../../families/pdf/edit/split.ts";
import { openKnown } from "../../families/pdf/join.ts";
import { reading } from "../../families/pdf/open.ts";
import { memoryBudget } from "../../limits.ts";
import { known, type Tool } from "../tool.ts";
import { admitted, checkHasPdfPages } from "./inputs.ts";

/** How often a part is written, on average, until its length is found. */
const ATTEMPTS_BY_SIZE = 4;

export const splitTool: Tool<"split"> = {
  name: "split",
  checkInput: checkHasPdfPages,

  admit({ inputs, options }) {
    checkOneWayToSplit(options);
    const file = admitted(inputs[0], options.password);
    const ranges = file.facts.pages ? plannedParts(options, file.facts.pages) : undefined;
    const results =
      ranges?.length ??
      Math.min(Math.ceil(file.content.size / (options.max_bytes ?? 2 ** 20)), file.facts.pages ?? 100);
    const cost = editingCost([file], { pages: ranges?.flat().length, results });
    return options.max_bytes ? { ...cost, seconds: cost.seconds * ATTEMPTS_BY_SIZE } : cost;
  },

  async run({ inputs, options }, { warn, progress }) {
    const file = known(inputs[0]);
    const { pdf, facts } = await openKnown(file, options.password);
    refuseUnlessPdfPages(facts);
    const source = new Source(pdf);
    const ranges = plannedParts(options, pdf.pages.length);
    const limit = options.max_bytes;
    const drafts = ranges
      ? partsByRanges(source, ranges)
      : limit
        ? partsBySize(source, limit)
        : partsByBookmarks(source);
    const total = ranges?.flat().length ?? pdf.pages.length;
    const parts: (WrittenPart & { content: File })[] = [];
    let [done, bytes] = [0, file.content.size];
    await reading(async () => {
      for await (const part of drafts) {
        const { size, title, losses, choices } = part;
        // Each part has its own copy of the fonts and pictures that pages share, which no estimate foresees.
        bytes += size;
        if (bytes > memoryBudget()) throw tooLargeForDevice();
        parts.push({
          ...losses,
          size,
          title,
          pages: choices.map(({ page }) => page + 1),
          content: await finish(part, ""),
        });
        done += choices.length;
        progress(done / total);
      }
    });
    splitLosses(facts, options, parts).forEach(warn);
    return parts.map(({ content }, index) => ({
      file: new File([content], partName(file.name, index, parts), content),
    }));
  },
};
