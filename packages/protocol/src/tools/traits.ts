import { camelCase } from "../camel-case.ts";
import type { ToolInputs } from "./definition.ts";
import { definitionOf, describeOptions, TOOL_NAMES, type ToolName } from "./index.ts";

/** The few facts about a tool that a browser needs before the server has answered. */
export interface ToolTraits {
  /** What one job takes: a file, several files, or a URL. */
  takes: ToolInputs["kind"];
  /** Each file keeps its path, and empty folders count too. They are sent as the options `paths` and `folders`. */
  takesPaths?: true;
  /** One job gives any number of results. */
  givesMany?: true;
  /** The result's format, if it is always the same. */
  fixedFormat?: string;
  /** The user must choose the result's format from the targets of the file. */
  needsTarget?: true;
  /** The option, in camelCase, that sets a password on the result. */
  passwordOption?: string;
}

function traitsOf(tool: ToolName): ToolTraits {
  const { inputs, outputs, options } = definitionOf(tool);
  const password = describeOptions(tool).find((option) => "secret" in option && !option.input);
  return {
    takes: inputs.kind,
    ...("paths" in inputs && { takesPaths: true }),
    ...(outputs.count === "many" && { givesMany: true }),
    ...(outputs.format.from === "fixed" && { fixedFormat: outputs.format.id }),
    ...(options.target_format?.required && { needsTarget: true }),
    ...(password && { passwordOption: camelCase(password.name) }),
  };
}

// Builds replace this module with the values that it exports (see `inline-traits.ts`), so those must be JSON.

/** The traits of every tool, by its name. */
export const TOOL_TRAITS = Object.fromEntries(TOOL_NAMES.map((tool) => [tool, traitsOf(tool)])) as Record<
  ToolName,
  ToolTraits
>;
