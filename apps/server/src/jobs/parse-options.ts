import type { ToolName } from "@filewright/protocol";
import { definitionOf, type ParsedToolOptions } from "@filewright/protocol/catalogue";
import { invalidOption, normaliseOptions, unknownOption } from "@filewright/protocol/rules/options";
import { OPTION_SCHEMAS } from "@filewright/protocol/schemas";
import { truncateInvalidLists } from "./truncate-invalid-lists.ts";

export function parseOptions(tool: ToolName, given: Record<string, unknown> = {}): ParsedToolOptions<ToolName> {
  const options = normaliseOptions(definitionOf(tool).options, given);
  const parsed = OPTION_SCHEMAS[tool].safeParse(truncateInvalidLists(OPTION_SCHEMAS[tool], options));
  if (parsed.success) return parsed.data as ParsedToolOptions<ToolName>;
  const [issue] = parsed.error.issues;
  const path = issue?.path.map((part) => String(part).slice(0, 40)) ?? [];
  if (issue?.code === "unrecognized_keys") {
    throw unknownOption(tool, [...path, String(issue.keys[0]).slice(0, 40)].join("."));
  }
  throw invalidOption(tool, path, options[String(issue?.path[0])], issue?.message);
}
