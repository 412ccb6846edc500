import { describeOptions } from "../catalogue.ts";
import type { ToolName } from "../index.ts";
import type { CommonFacts } from "./common-facts.ts";

interface Input {
  findings: { facts?: CommonFacts; problem?: unknown };
}

/** The password of one of several inputs: its own, or else the common one. */
export function passwordFor(options: { password?: string; passwords?: string[] }, index: number): string | undefined {
  return options.passwords?.[index] || options.password;
}

/** Whoever gives a password for files that need none probably believes that it protects the result. */
export function hasUnusedPassword(tool: ToolName, options: Record<string, unknown>, inputs: Input[]): boolean {
  const secrets = describeOptions(tool).filter((option) => "secret" in option);
  if (secrets.some(({ name, input }) => !input && options[name])) return false;
  const passwords = secrets.filter(({ input }) => input).flatMap(({ name }) => options[name]);
  return passwords.some(Boolean) && !inputs.some(({ findings }) => findings.facts?.locked || findings.problem);
}
