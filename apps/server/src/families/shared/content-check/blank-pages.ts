import { warning } from "@filewright/protocol/catalogue";
import { selectPages } from "@filewright/protocol/rules/page-range";
import type { Workspace } from "../../../platform/sandbox/workspace.ts";
import { hasFeature } from "../../document/facts.ts";
import type { Facts, StagedFile } from "../../facts.ts";
import { CHECKER } from "./checker.ts";
import { asResults, formatOfStage, type Stage } from "./stage.ts";
import { NO_FAULTS, type Verdict } from "./verdict.ts";

const PAGE_FORMATS = ["pdf", "png", "jpeg", "webp", "tiff"];

const isIllustrated = (facts: Facts): boolean =>
  (hasFeature(facts, "pictures") || hasFeature(facts, "charts")) && !hasFeature(facts, "linked_pictures");

async function blankIndexes(workspace: Workspace, stage: Stage): Promise<number[]> {
  const request = { task: "find_blank", format: formatOfStage(stage), results: stage.files.length };
  return (await workspace.call<number[]>(CHECKER, request, asResults(stage.files))).result;
}

async function comparePages(workspace: Workspace, source: StagedFile, stage: Stage): Promise<Verdict> {
  const { pages: range, password } = stage.options;
  const numbers = selectPages(range, source.facts.pages ?? 1);
  const pages = (await blankIndexes(workspace, stage)).flatMap((index) => numbers[index] ?? []);
  if (pages.length === 0) return NO_FAULTS;
  const request = { task: "find_content", pages, password };
  const { result: lost } = await workspace.call<number[]>(CHECKER, request, { source: source.path });
  const [page] = lost;
  if (!page) return NO_FAULTS;
  return {
    warnings: [warning("pages_blank", { count: lost.length, page })],
    faults: lost.length,
    isChecked: true,
    withholdReason: lost.length > numbers.length / 2 ? "its pages came out blank" : undefined,
  };
}

/** Finds the pages that had content before a step, and are blank after it. */
export async function findBlankPages(workspace: Workspace, source: StagedFile, stage: Stage): Promise<Verdict> {
  if (source.facts.format === "pdf") {
    return PAGE_FORMATS.includes(formatOfStage(stage)) ? comparePages(workspace, source, stage) : NO_FAULTS;
  }
  // A document has no pages to compare with, but one that has pictures cannot be blank throughout.
  const printed = stage.files[0]?.facts;
  if (printed?.family !== "pdf" || printed.hasText || stage.options.pages || !isIllustrated(source.facts)) {
    return NO_FAULTS;
  }
  const blank = await blankIndexes(workspace, stage);
  return blank.length === printed.pages
    ? { ...NO_FAULTS, faults: blank.length, withholdReason: "it came out blank" }
    : NO_FAULTS;
}
