import type { ConvertOptions } from "@filewright/protocol";
import { formatOf } from "@filewright/protocol/catalogue";
import { numberedSuffix, renamed } from "@filewright/protocol/rules/output-name";
import PQueue from "p-queue";
import type { Step, StepOutput } from "../../families/engine.ts";
import { examineResult } from "../../families/examine.ts";
import type { StagedFile } from "../../families/facts.ts";
import { ensure } from "../../families/family.ts";
import { familyOf } from "../../families/index.ts";
import type { Stage } from "../../families/shared/content-check/stage.ts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";
import { assignOptions } from "./assign-options.ts";
import type { PlannedStep } from "./planner.ts";

const RESULTS_CHECKED_AT_ONCE = 2;

interface NamedFile {
  path: string;
  name: string;
  format?: string;
}

export interface ConvertedFile extends StagedFile {
  /** The files that it links to by their names, which must not change. */
  sideFiles?: NamedFile[];
}

/** The results as a job's outputs: the documents first, then their side files. */
export function outputsOf(results: ConvertedFile[]): NamedFile[] {
  const documents = results.map(({ path, name, facts }) => ({ path, name, format: facts.format }));
  return [...documents, ...results.flatMap(({ sideFiles = [] }) => sideFiles)];
}

export interface PlanResult extends StagedFile {
  /** The step's `sideFiles`, which have not been placed yet. */
  pictures?: string[];
}

interface Labelled extends PlanResult {
  label?: string;
}

async function verifyStep(
  { input: source, target, options, workspace }: Step & { input: Labelled },
  outputs: StepOutput[],
): Promise<Labelled[]> {
  ensure(outputs.length > 0, "the converter wrote nothing");
  const started = performance.now();
  const name = renamed(source.name, target.id);
  const results = await new PQueue({ concurrency: RESULTS_CHECKED_AT_ONCE }).addAll(
    outputs.map(({ path, label = source.label, sideFiles }) => async () => ({
      ...(await examineResult(workspace, { path, name, format: target.id })),
      label,
      pictures: sideFiles,
    })),
  );
  for (const family of new Set([familyOf(source.facts.format), familyOf(target.id)])) {
    await family?.verify({ source, results, options }, workspace);
  }
  workspace.note({ verifyMs: performance.now() - started });
  return results;
}

/**
 * Runs and verifies the steps in order. If a step writes several files, the next step converts each of them.
 * `stages` contains the source, followed by each step's results. `onWritten` is called once for each step, as soon as
 * all its outputs are written and before the last of them are verified.
 */
export async function runPlan(
  plan: PlannedStep[],
  source: StagedFile,
  options: ConvertOptions,
  workspace: Workspace,
  onWritten: (step: PlannedStep, outputs: StepOutput[]) => void,
): Promise<{ results: ConvertedFile[]; stages: Stage[] }> {
  const assigned = assignOptions(plan, options);
  let files: Labelled[] = [source];
  const stages: Stage[] = [{ files, written: files, options: {} }];
  for (const [stepIndex, step] of plan.entries()) {
    const ends = { source: formatOf(source.facts.format), target: (plan.at(-1) ?? step).target };
    const results: Labelled[] = [];
    const written: StepOutput[] = [];
    for (const [fileIndex, file] of files.entries()) {
      const share = (fraction: number): number => (stepIndex + (fileIndex + fraction) / files.length) / plan.length;
      const part = workspace.reportingTo({ progress: (fraction) => workspace.progress(share(fraction)) });
      const work = { input: file, target: step.target, ends, options: assigned[stepIndex] ?? {}, workspace: part };
      part.note({ engine: step.engine.id });
      const outputs = await step.route.convert(work);
      written.push(...outputs);
      if (fileIndex === files.length - 1) onWritten(step, written);
      results.push(...(await verifyStep(work, outputs)));
      if (plan.length > 1) part.progress(1);
      // The upload's losses are known in advance. Those of an intermediate file are only known now.
      if (file !== source)
        familyOf(file.facts.format)?.losses(file.facts, step.target, options).forEach(workspace.warn);
    }
    files = results;
    stages.push({ files, written, options: assigned[stepIndex] ?? {} });
  }
  const results = files.map(({ label, ...file }, index) => ({
    ...file,
    name: renamed(source.name, file.facts.format, numberedSuffix(index, files.length, label)),
  }));
  return { results, stages };
}
