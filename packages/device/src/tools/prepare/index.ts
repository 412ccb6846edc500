import { formatOf } from "@filewright/protocol/catalogue";
import { withInputName } from "@filewright/protocol/rules/inputs";
import { passwordFor } from "@filewright/protocol/rules/passwords";
import { checkTargets, type Goal, goalFor, preparedName, variantsOf } from "@filewright/protocol/rules/prepare/goal";
import { uniqueNamer } from "@filewright/protocol/rules/unique-names";
import { needsServer } from "../../errors.ts";
import { unlock } from "../../families/examine.ts";
import type { Cost } from "../../families/family.ts";
import { editingCost } from "../../families/pdf/cost.ts";
import { PICTURE_TARGETS } from "../../families/picture/encode/index.ts";
import { withWorkbench } from "../../families/picture/workbench.ts";
import { known, type Output, type Tool, type ToolRequest } from "../tool.ts";
import { combineAsPdf, preparePdf } from "./pdf.ts";
import { costOfFile, prepareFile } from "./prepare-file.ts";
import type { Source, Work } from "./source.ts";

const PLAIN_PDF: Goal = { target: "pdf", maxBytes: Number.POSITIVE_INFINITY, options: {} };
/** For drawing and encoding one page at the usual resolution. */
const PAGE_COST = { seconds: 1, memory: 150e6 };

async function sourcesOf({ inputs, options }: ToolRequest<"prepare">): Promise<Source[]> {
  const sources: Source[] = [];
  for (const [index, input] of inputs.entries()) {
    const password = input.findings.facts?.locked ? passwordFor(options, index) : undefined;
    sources.push({ ...(await withInputName(input, index, () => unlock(known(input), password))), password });
  }
  return sources;
}

/** What one of the files that are combined takes. `pages` counts the pages of them all. */
async function costOfPart(source: Source, { target, maxBytes, options }: Goal, count: number): Promise<Cost> {
  const { pages: _, ...own } = options;
  if (target === "pdf") {
    // A PDF that is too large alone is refused, unless pages are left out. A photo has only a share of the bytes.
    const share = source.facts.format === "pdf" ? maxBytes : maxBytes / count;
    return costOfFile(source, { target, options: own, maxBytes: options.pages ? Number.POSITIVE_INFINITY : share });
  }
  if (!PICTURE_TARGETS.includes(target)) throw needsServer(`Combining files as ${target.toUpperCase()}`);
  const cost = await costOfFile(source, PLAIN_PDF);
  const seconds = cost.seconds + PAGE_COST.seconds * (source.facts.pages ?? 1);
  return { ...cost, seconds, memory: cost.memory + PAGE_COST.memory };
}

/** Joins the sources as a PDF. Any other format is made from that PDF, which the variants share. */
function combiner(work: Work, sources: Source[]): (goal: Goal) => Promise<Blob[]> {
  let joined: Source | undefined;
  return async (goal) => {
    if (goal.target === "pdf") return [await preparePdf(work, sources, goal)];
    joined ??= await combineAsPdf(work, sources, PLAIN_PDF);
    await costOfFile(joined, goal);
    return prepareFile(work, joined, goal);
  };
}

export const prepareTool: Tool<"prepare"> = {
  name: "prepare",
  checkInput: known,

  async admit(request) {
    const variants = variantsOf(request.options);
    checkTargets(variants);
    const sources = await sourcesOf(request);
    const isCombined = request.options.combine && sources.length > 1;
    const costs: Cost[] = [];
    for (const [index, source] of sources.entries()) {
      for (const goal of variants.map(({ rules }) => goalFor(source.facts, rules))) {
        const estimate = (): Promise<Cost> =>
          isCombined ? costOfPart(source, goal, sources.length) : costOfFile(source, goal);
        costs.push(await withInputName(source, index, estimate));
      }
    }
    const joining = isCombined ? editingCost(sources) : { seconds: 0, memory: 0 };
    return {
      seconds: costs.reduce((sum, { seconds }) => sum + seconds, joining.seconds),
      memory: joining.memory + Math.max(...costs.map(({ memory }) => memory)),
      isWorse: costs.some(({ isWorse }) => isWorse),
    };
  },

  run: (request, { progress, warn }) =>
    withWorkbench(async (workbench) => {
      const [variants, sources] = [variantsOf(request.options), await sourcesOf(request)];
      const isCombined = request.options.combine && sources.length > 1;
      const total = variants.length * (isCombined ? 1 : sources.length);
      let done = 0;
      const work = { workbench, warn, progress: (fraction: number) => progress((done + 0.9 * fraction) / total) };
      const [combine, unique] = [combiner(work, sources), uniqueNamer()];
      const outputs: Output[] = [];
      for (const [input, source] of (isCombined ? sources.slice(0, 1) : sources).entries()) {
        for (const { name: variant, rules } of variants) {
          const goal = goalFor(source.facts, rules);
          const results = await (isCombined
            ? combine(goal)
            : withInputName(source, input, () => prepareFile(work, source, goal)));
          for (const [index, content] of results.entries()) {
            const name = unique(preparedName(source.name, goal.target, { variant, index, count: results.length }));
            outputs.push({ file: new File([content], name, { type: formatOf(goal.target).mime }), variant });
          }
          progress(++done / total);
        }
        // They hold the file's bytes.
        source.pages = undefined;
      }
      return outputs;
    }),
};
