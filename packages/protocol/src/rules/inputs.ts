import { inputCountOf, type ToolName } from "../tools/index.ts";
import type { UploadReply } from "../wire.generated.ts";
import { ServiceError } from "./errors.ts";

export function checkInputCount(tool: ToolName, count: number): void {
  const { min, max } = inputCountOf(tool);
  if (count >= min && count <= max) return;
  const bound = count < min ? min : max;
  const limit = min === max ? "exactly" : count < min ? "at least" : "at most";
  const wanted = max === 0 ? "no files" : `${limit} ${bound} ${bound === 1 ? "file" : "files"}`;
  throw new ServiceError("invalid_request", `The ${tool} tool takes ${wanted}, but got ${count}.`, {
    visitor_text: `This tool takes ${wanted}.`,
  });
}

/** Adds the input's name and index to an error, for jobs with several files. */
function aboutInput({ code, message, params }: ServiceError, { name }: { name: string }, index: number): ServiceError {
  return new ServiceError(code, `“${name}”: ${message}`, { ...params, name, input: index });
}

export async function withInputName<Result>(
  input: { name: string },
  index: number,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof ServiceError ? aboutInput(error, input, index) : error;
  }
}

function refusalOf(check: () => void): ServiceError | undefined {
  try {
    check();
    return undefined;
  } catch (error) {
    if (error instanceof ServiceError) return error;
    throw error;
  }
}

/** `check` throws if the tool cannot take that input. */
export function checkInputs<Input extends { name: string }>(
  tool: ToolName,
  inputs: Input[],
  check: (input: Input) => void,
): void {
  for (const [index, input] of inputs.entries()) {
    const refusal = refusalOf(() => check(input));
    if (refusal) throw inputCountOf(tool).max > 1 ? aboutInput(refusal, input, index) : refusal;
  }
}

/** Lists the tools that accept a file, and the error of each tool that does not. `check` throws that error. */
export function toolsFor<Tool extends { name: ToolName }>(
  tools: Tool[],
  check: (tool: Tool) => void,
): Pick<UploadReply, "tools" | "refusals"> {
  const results = tools
    .filter(({ name }) => inputCountOf(name).max > 0)
    .map((tool) => ({ name: tool.name, refusal: refusalOf(() => check(tool)) }));
  return {
    tools: results.filter(({ refusal }) => !refusal).map(({ name }) => name),
    refusals: Object.fromEntries(results.flatMap(({ name, refusal }) => (refusal ? [[name, refusal.toReply()]] : []))),
  };
}
