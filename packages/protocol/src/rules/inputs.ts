import { inputCountOf, type ToolName } from "../tools/index.ts";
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
export function aboutInput(
  { code, message, params }: ServiceError,
  { name }: { name: string },
  index: number,
): ServiceError {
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
