import type { ToolName } from "@filewright/protocol";
import { describeOptions, findFormat, type ParsedToolOptions, TOOL_NAMES } from "@filewright/protocol/catalogue";
import { optionsSchema } from "@filewright/protocol/schemas";
import type { z } from "zod";
import { cutWrongLists } from "../cut-wrong-lists.ts";
import { ServiceError } from "../errors.ts";

const SCHEMAS = Object.fromEntries(TOOL_NAMES.map((tool) => [tool, optionsSchema(tool)])) as Record<
  ToolName,
  z.ZodObject
>;

/** Choices are taken in any letter case, and a format by any of its aliases. Null counts as not given. */
function normalise(tool: ToolName, given: Record<string, unknown>): Record<string, unknown> {
  const options = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
  for (const { name, type, required } of describeOptions(tool)) {
    const value = options[name];
    if (required && value === "") delete options[name];
    if (type !== "choice" || typeof value !== "string") continue;
    options[name] = (name === "format" && findFormat(value)?.id) || value.toLowerCase();
  }
  return options;
}

export function parseOptions(tool: ToolName, given: Record<string, unknown> = {}): ParsedToolOptions<ToolName> {
  const options = normalise(tool, given);
  const parsed = SCHEMAS[tool].safeParse(cutWrongLists(SCHEMAS[tool], options));
  if (parsed.success) return parsed.data as ParsedToolOptions<ToolName>;
  const [issue] = parsed.error.issues;
  if (issue?.code === "unrecognized_keys") {
    const option = String(issue.keys[0]).slice(0, 40);
    throw new ServiceError("invalid_request", `The ${tool} tool has no option “${option}”.`, { option });
  }
  const option = String(issue?.path[0]);
  const fault = options[option] === undefined ? "is required" : issue?.message;
  throw new ServiceError("invalid_request", `The option “${option}” ${fault}.`, { option });
}
