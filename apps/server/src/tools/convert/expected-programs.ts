import { matchesFormat, parseFormatNames } from "@filewright/protocol";
import { FORMATS, type Format } from "@filewright/protocol/catalogue";
import { familyOf } from "../../families/index.ts";
import { CHECKER } from "../../families/shared/content-check/checker.ts";
import type { WarmProgram } from "../../platform/sandbox/warm-program.ts";
import type { Planner } from "./planner.ts";

/** The groups whose engines are slow to start, each with the targets that most people choose. */
const USUAL_TARGETS: Partial<Record<Format["group"], string[]>> = {
  documents: ["pdf", "docx"],
  ebooks: ["pdf", "azw3"],
};
const USUAL_SOURCES = ["docx", "pdf", "epub"];

const isSlow = ({ group }: Format): boolean => group in USUAL_TARGETS;

function named(list?: string): Format[] {
  const names = parseFormatNames(list);
  return FORMATS.filter((format) => matchesFormat({ ...format, targets: [] }, names));
}

/** The programs that inspect, convert and check a plain file of this format. */
function programsFor(planner: Planner, format: string, target: string): WarmProgram[] {
  const plan = planner.plansFrom(format).get(target)?.[0];
  if (!plan) return [];
  const formats = [format, ...plan.map((step) => step.target.id)];
  return [
    ...plan.flatMap(({ route }) => route.warm ?? []),
    ...formats.flatMap((id) => familyOf(id)?.warm ?? []),
    CHECKER,
  ];
}

/** What the likeliest conversion needs, on a page that accepts and offers these families or formats. */
export function expectedPrograms(planner: Planner, { accept, to }: { accept?: string; to?: string }): WarmProgram[] {
  const offered = named(to);
  const sources = accept ? named(accept).filter(isSlow) : FORMATS.filter(() => offered.some(isSlow));
  const usual = USUAL_SOURCES.flatMap((id) => sources.filter((source) => source.id === id));
  for (const { id, group } of [...usual, ...sources.slice(0, 1)]) {
    const usualTargets = USUAL_TARGETS[group]?.filter((target) => target !== id) ?? [];
    const others = offered.map((target) => target.id).filter((target) => target !== id);
    const common = to ? usualTargets.filter((target) => others.includes(target)) : usualTargets;
    const targets = common.length > 0 ? common : others.slice(0, 1);
    const programs = targets.flatMap((target) => programsFor(planner, id, target));
    if (programs.length > 0) return [...new Set(programs)];
  }
  return [];
}
