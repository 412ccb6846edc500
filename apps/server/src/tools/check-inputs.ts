import type { UploadReply } from "@filewright/protocol";
import { inputCountOf } from "@filewright/protocol/catalogue";
import { aboutInput } from "@filewright/protocol/rules/inputs";
import { ServiceError } from "../errors.ts";
import type { Converter } from "./convert/converter.ts";
import type { Input, Tool } from "./tool.ts";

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
