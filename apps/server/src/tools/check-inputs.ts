import type { ToolName, UploadReply } from "@filewright/protocol";
import { inputCountOf } from "@filewright/protocol/catalogue";
import { ServiceError } from "../errors.ts";
import type { Converter } from "./convert/converter.ts";
import type { Input, Tool } from "./tool.ts";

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
function aboutInput(
  { code, message, params }: ServiceError,
  { name }: Pick<Input, "name">,
  index: number,
): ServiceError {
  return new ServiceError(code, `“${name}”: ${message}`, { ...params, name, input: index });
}

export async function withInputName<Result>(
  input: Pick<Input, "name">,
  index: number,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof ServiceError ? aboutInput(error, input, index) : error;
  }
}

function refusalOf(tool: Tool, input: Input, converter: Converter): ServiceError | undefined {
  try {
    tool.checkInput?.(input, converter);
    return undefined;
  } catch (error) {
    if (error instanceof ServiceError) return error;
    throw error;
  }
}

export function checkInputs(tool: Tool, inputs: Input[], converter: Converter): void {
  for (const [index, input] of inputs.entries()) {
    const refusal = refusalOf(tool, input, converter);
    if (refusal) throw inputCountOf(tool.name).max > 1 ? aboutInput(refusal, input, index) : refusal;
  }
}

/** Lists the tools that accept a file, and the error of each tool that does not. */
export function toolsFor(
  { tools, converter }: { tools: Tool[]; converter: Converter },
  input: Input,
): Pick<UploadReply, "tools" | "refusals"> {
  const results = tools
    .filter(({ name }) => inputCountOf(name).max > 0)
    .map((tool) => ({ name: tool.name, refusal: refusalOf(tool, input, converter) }));
  return {
    tools: results.filter(({ refusal }) => !refusal).map(({ name }) => name),
    refusals: Object.fromEntries(results.flatMap(({ name, refusal }) => (refusal ? [[name, refusal.toReply()]] : []))),
  };
}
