import type { ToolName } from "@filewright/protocol";
import { describeOptions } from "@filewright/protocol/catalogue";
import type { Input } from "../tools/tool.ts";

/** Whoever gives a password for files that need none probably believes that it protects the result. */
export function hasUnusedPassword(tool: ToolName, options: Record<string, unknown>, inputs: Input[]): boolean {
  const passwords = describeOptions(tool)
    .filter((option) => option.input && "secret" in option)
    .flatMap(({ name }) => options[name]);
  return passwords.some(Boolean) && !inputs.some(({ findings }) => findings.facts?.locked || findings.problem);
}
