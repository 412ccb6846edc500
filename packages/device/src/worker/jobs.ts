import type { ToolName, Warning } from "@filewright/protocol";
import { definitionOf, warning } from "@filewright/protocol/catalogue";
import { checkInputCount, checkInputs } from "@filewright/protocol/rules/inputs";
import { hasUnusedPassword } from "@filewright/protocol/rules/passwords";
import { needsServer, tooLargeForDevice } from "../errors.ts";
import type { Cost } from "../families/family.ts";
import { memoryBudget } from "../limits.ts";
import { useScratchFolder } from "../scratch/sink.ts";
import { TOOLS } from "../tools/index.ts";
import type { Input, Output, Tool, ToolRequest } from "../tools/tool.ts";
import { parseOptions } from "./parse-options.ts";

/** Progress is reported in steps of this size, so that the page has few messages to handle. */
const PROGRESS_STEP = 0.01;

export interface JobRequest {
  tool: ToolName;
  inputs: Input[];
  /** With the names of the wire. */
  options: Record<string, unknown>;
}

export interface JobResult {
  outputs: Output[];
  warnings: Warning[];
  /** The outputs' names are paths inside the input. */
  hasPaths?: true;
}

function parse({ tool: name, inputs, options }: JobRequest): { tool: Tool; request: ToolRequest } {
  const tool = TOOLS.find((one) => one.name === name);
  if (!tool) throw needsServer(`The ${name} tool`);
  checkInputCount(name, inputs.length);
  const request = { inputs, options: parseOptions(name, options) };
  checkInputs(name, inputs, (input) => tool.checkInput?.(input));
  return { tool, request };
}

export async function admit(job: JobRequest): Promise<Cost> {
  const { tool, request } = parse(job);
  const cost = await tool.admit(request);
  if (cost.memory > memoryBudget()) throw tooLargeForDevice();
  return cost;
}

/** Large results are written to the scratch folder with the job's id. */
export async function run(id: string, job: JobRequest, onProgress: (fraction: number) => void): Promise<JobResult> {
  useScratchFolder(id);
  const { tool, request } = parse(job);
  const warnings = new Map<string, Warning>();
  const warn = (each: Warning): void => void warnings.set(each.message, each);
  if (hasUnusedPassword(job.tool, job.options, job.inputs)) warn(warning("password_unused"));
  let reported = 0;
  const outputs = await tool.run(request, {
    warn,
    progress(fraction) {
      if (fraction < reported + PROGRESS_STEP) return;
      reported = fraction;
      onProgress(Math.min(fraction, 1));
    },
  });
  return { outputs, warnings: [...warnings.values()], hasPaths: definitionOf(job.tool).outputs.paths };
}
