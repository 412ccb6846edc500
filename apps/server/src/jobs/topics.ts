import type { ToolName } from "@filewright/protocol";
import { TOOL_NAMES } from "@filewright/protocol/catalogue";
import { FAMILIES } from "../families/index.ts";
import { StartError } from "../settings.ts";
import type { Input } from "../tools/tool.ts";

const FAMILY_IDS: string[] = FAMILIES.map(({ id }) => id);

/** What a worker can be limited to: a tool, or for conversions the input's family. */
export function topicOf(tool: ToolName, [input]: Input[]): string {
  return tool === "convert" ? `convert-${input?.findings.facts?.family}` : tool;
}

/** The topics of these tools and families. `archive` is both, and means both. */
export function topicsFor(names: string[] = TOOL_NAMES): string[] {
  const topics = names.flatMap((name) => {
    const families = FAMILY_IDS.filter((id) => name === id || name === "convert").map((id) => `convert-${id}`);
    const tools = TOOL_NAMES.filter((tool) => name === tool && tool !== "convert");
    if (families.length + tools.length > 0) return [...families, ...tools];
    throw new StartError(`“${name}” is none of ${[...new Set([...TOOL_NAMES, ...FAMILY_IDS])].join(", ")}.`);
  });
  return [...new Set(topics)];
}
