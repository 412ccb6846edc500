import type { ConvertOptions, Warning } from "@filewright/protocol";
import { LOSS } from "../../families/engine.ts";
import type { StagedFile } from "../../families/facts.ts";
import { ensure } from "../../families/family.ts";
import { ContentCheck } from "../../families/shared/content-check/index.ts";
import type { Verdict } from "../../families/shared/content-check/verdict.ts";
import { ProgramFailure } from "../../platform/sandbox/failure.ts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";
import { lossOf, type PlannedStep } from "./planner.ts";
import { type PlanResult, runPlan } from "./run-plan.ts";

interface Attempt {
  plan: PlannedStep[];
  results: PlanResult[];
  verdict: Verdict;
  /** Reported only if this attempt is the one that is delivered. */
  warnings: Warning[];
}

/** Runs a plan and checks its content. On a loss it tries the fallbacks, and delivers the result that lost least. */
export async function runBestPlan(
  first: PlannedStep[],
  fallbacks: () => PlannedStep[][],
  source: StagedFile,
  options: ConvertOptions,
  workspace: Workspace,
): Promise<Pick<Attempt, "plan" | "results">> {
  const targets = first.map(({ target }) => target);
  const check = new ContentCheck(workspace, source, targets, options);

  async function attempt(plan: PlannedStep[]): Promise<Attempt> {
    const warnings: Warning[] = [];
    const collecting = workspace.reportingTo({ warn: (warning) => warnings.push(warning) });
    // The content check and the write to disk can both start while the outputs are still being verified.
    const { results, stages } = await runPlan(plan, source, options, collecting, (step, outputs) => {
      check.compareEarly(step.target, outputs);
      if (step === plan.at(-1)) workspace.note({ results: outputs.map(({ path }) => path) });
    });
    const started = performance.now();
    const verdict = await check.judge(stages);
    workspace.note({ verifyMs: performance.now() - started });
    return { plan, results, verdict, warnings: [...verdict.warnings, ...warnings] };
  }

  let untried: PlannedStep[][] | undefined;
  function recover(error: unknown): Promise<Attempt> {
    workspace.signal.throwIfAborted();
    if (error instanceof ProgramFailure && first.some(({ route }) => route.fallsBackOnFailure)) untried = fallbacks();
    const next = untried?.shift();
    return next ? attempt(next) : Promise.reject(error);
  }

  let best = await attempt(first)
    .catch(recover)
    .finally(() => check.settled());
  for (const plan of best.verdict.faults > 0 ? (untried ?? fallbacks()) : []) {
    // Recovering a few words does not justify a plan that loses much more of the layout.
    if (!best.verdict.withholdReason && lossOf(plan) > lossOf(first) + LOSS.some) break;
    // Nor does one that rebuilds the content from the same engine's reading, which lacks the same words.
    const isSameReading = lossOf(first) >= LOSS.much && first.length === 1 && plan[0]?.engine === first[0]?.engine;
    if (!best.verdict.withholdReason && isSameReading) continue;
    const other = await attempt(plan).catch(() => workspace.signal.throwIfAborted());
    if (other?.verdict.isChecked && other.verdict.faults <= best.verdict.faults / 2) best = other;
    if (best.verdict.faults === 0) break;
  }
  ensure(!best.verdict.withholdReason, best.verdict.withholdReason ?? "");
  best.warnings.forEach(workspace.warn);
  return best;
}
