import { withInputName } from "@filewright/protocol/rules/inputs";
import { passwordFor } from "@filewright/protocol/rules/passwords";
import {
  checkTargets,
  type Goal,
  goalFor,
  goesByPages,
  preparedName,
  variantsOf,
  withoutEnlarging,
} from "@filewright/protocol/rules/prepare/goal";
import { uniqueNamer } from "@filewright/protocol/rules/unique-names";
import { passwordRequired } from "../../errors.ts";
import { unlock } from "../../families/examine.ts";
import type { Facts, KnownFile, StagedFile } from "../../families/facts.ts";
import { leastEncodingSeconds } from "../../families/media/plan/least-encoding-seconds.ts";
import { pdfPagesEngine } from "../../families/pdf/engines/pdf-pages/index.ts";
import { img2pdfEngine } from "../../families/picture/engines/img2pdf/index.ts";
import { sharpEngine } from "../../families/picture/engines/sharp/index.ts";
import type { CostClass } from "../../platform/queue/job-queue.ts";
import { refuseUnappliedOptions } from "../convert/assign-options.ts";
import type { Converter } from "../convert/converter.ts";
import type { ConvertedFile } from "../convert/run-plan.ts";
import type { Work } from "../draft.ts";
import { known, type Tool, type ToolOutput, type ToolRequest } from "../tool.ts";
import { combineAsPdf, fitPdf, preparePdf } from "./pdf.ts";
import { prepareFile } from "./prepare-file.ts";
import { Source } from "./source.ts";

const LIGHT = { bytes: 50 * 2 ** 20, results: 20 };
const ANY_PDF: Facts = { family: "pdf", format: "pdf" };

/** Throws if the file cannot reach the goal. */
function checkGoal(converter: Converter, file: KnownFile, { target, options }: Goal): CostClass {
  const { facts } = file;
  const isRendered = facts.family !== "picture" && goesByPages(facts, target);
  // A page is cropped once it is a picture.
  const { crop: _, ...uncropped } = options;
  const [first, given] = isRendered ? ["png", uncropped] : [target, options];
  const plan = converter.plan(facts, first, given);
  if (isRendered && !converter.hasRoute({ ...facts, format: "png" }, target)) converter.plan(facts, target);
  refuseUnappliedOptions(plan, given);
  return converter.cost(file, first, withoutEnlarging(facts, given));
}

function costOf({ inputs, options, converter }: ToolRequest<"prepare">, index: number): CostClass[] {
  const file = known(inputs[index]);
  const costs = variantsOf(options).map(({ rules }) => {
    const goal = goalFor(file.facts, rules);
    if (!options.combine || inputs.length === 1) {
      const cost = checkGoal(converter, file, goal);
      return file.facts.family === "media" && file.size > goal.maxBytes ? "heavy" : cost;
    }
    const { pages: _, crop, ...own } = goal.options;
    const isPdf = goal.target === "pdf";
    if (!isPdf) checkGoal(converter, { ...file, facts: ANY_PDF }, goal);
    return checkGoal(converter, file, { ...goal, target: "pdf", options: isPdf ? { ...own, crop } : {} });
  });
  if (file.facts.locked && !passwordFor(options, index)) throw passwordRequired();
  return costs;
}

/** Joins the sources as a PDF. Any other format is made from that PDF, which the variants share. */
function combiner(work: Work, sources: Source[]): (goal: Goal) => Promise<StagedFile[]> {
  let joined: Source | undefined;
  return async (goal) => {
    if (goal.target === "pdf") return [await preparePdf(work, sources, goal)];
    const plain = { target: "pdf", maxBytes: Number.POSITIVE_INFINITY, options: {} };
    joined ??= new Source(work, await fitPdf(work.workspace, await combineAsPdf(work, sources, plain), plain));
    return prepareFile(work, joined, goal);
  };
}

function nameOutputs(input: string, files: ConvertedFile[], variant?: string): ToolOutput[] {
  const isPictures = files.every(({ facts }) => facts.family === "picture");
  const named = files.map(({ path, name, facts: { format } }, index) => {
    // Sheets are named by their titles.
    if (files.length > 1 && !isPictures) return { path, name, format, variant };
    return { path, name: preparedName(input, format, { variant, index, count: files.length }), format, variant };
  });
  return [...named, ...files.flatMap(({ sideFiles = [] }) => sideFiles.map((file) => ({ ...file, variant })))];
}

export const prepareTool: Tool<"prepare"> = {
  name: "prepare",
  engines: [pdfPagesEngine, sharpEngine, img2pdfEngine],

  checkInput: known,

  async admit(request) {
    const { inputs, options } = request;
    checkTargets(variantsOf(options));
    const costs: CostClass[] = [];
    for (const [index, input] of inputs.entries()) {
      costs.push(...(await withInputName(input, index, () => costOf(request, index))));
    }
    const bytes = inputs.reduce((sum, { size }) => sum + size, 0);
    return costs.includes("heavy") || bytes > LIGHT.bytes || costs.length > LIGHT.results ? "heavy" : "light";
  },

  leastSeconds({ inputs, options }) {
    const seconds = inputs.flatMap((input) => {
      const { facts } = known(input);
      if (facts.family !== "media") return [];
      const goals = variantsOf(options).map(({ rules }) => goalFor(facts, rules));
      return goals.map((goal) => leastEncodingSeconds(facts, goal.target, withoutEnlarging(facts, goal.options)));
    });
    return seconds.reduce((sum, each) => sum + each, 0);
  },

  async run({ inputs, options, converter, workspace }) {
    const variants = variantsOf(options);
    const isCombined = options.combine && inputs.length > 1;
    const total = variants.length * (isCombined ? 1 : inputs.length);
    let done = 0;
    // A result takes an unknown number of steps, so no step's own progress may fill its share.
    const progress = (fraction: number): void => workspace.progress((done + fraction / 2) / total);
    const work = { converter, workspace: workspace.reportingTo({ progress }) };

    const sources: Source[] = [];
    for (const [index, input] of inputs.entries()) {
      const password = input.findings.facts?.locked ? passwordFor(options, index) : undefined;
      const file = await withInputName(input, index, () => unlock(work.workspace, known(input), password));
      sources.push(new Source(work, file, password));
    }

    const combine = combiner(work, sources);
    const outputs: ToolOutput[] = [];
    for (const [index, source] of (isCombined ? sources.slice(0, 1) : sources).entries()) {
      for (const { name, rules } of variants) {
        const goal = goalFor(source.file.facts, rules);
        const files = await (isCombined
          ? combine(goal)
          : withInputName(source.file, index, () => prepareFile(work, source, goal)));
        outputs.push(...nameOutputs(source.file.name, files, name));
        workspace.progress(++done / total);
      }
    }
    const unique = uniqueNamer();
    return outputs.map((output) => ({ ...output, name: unique(output.name) }));
  },
};
