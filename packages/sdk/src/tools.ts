import { camelCase, TOOL_TRAITS, type ToolDefinitions, type ToolName } from "@filewright/protocol";
import type { Result } from "./results/result-file.ts";
import type { RunOptions } from "./tasks/run.ts";
import type { OptionValues, ToolOptions } from "./tool-options.ts";
import type { Source } from "./uploads/source.ts";

/** The options can be left out unless one of them is required. */
type OptionsParameter<Options> =
  Partial<Options> extends Options ? [options?: Options & RunOptions] : [options: Options & RunOptions];

/** A tool's method, for each kind of input. */
interface Methods<Tool extends ToolName> {
  file: (file: Source, ...options: OptionsParameter<ToolOptions<Tool>>) => Promise<Result>;
  files: (files: Source | Iterable<Source>, ...options: OptionsParameter<ToolOptions<Tool>>) => Promise<Result>;
  url: (url: string, ...options: OptionsParameter<Omit<ToolOptions<Tool>, "url">>) => Promise<Result>;
}

type ToolMethods = {
  [Key in keyof ToolDefinitions]: Methods<ToolDefinitions[Key]["name"]>[ToolDefinitions[Key]["inputs"]["kind"]];
};

/** Each method uploads, runs one job and resolves with its results. Aborting the signal cancels the job. */
export interface Tools extends ToolMethods {
  /** Any tool by name, for code that builds options from descriptors. */
  run(tool: ToolName, inputs: Source[], options?: OptionValues & RunOptions): Promise<Result>;
}

/** A path and a byte array can be iterated too, but each is one file. */
function listOf(files: Source | Iterable<Source>): Source[] {
  const isList = typeof files === "object" && Symbol.iterator in files && !ArrayBuffer.isView(files);
  return isList ? [...files] : [files as Source];
}

export function createTools(run: (tool: ToolName, inputs: Source[], options?: object) => Promise<Result>): Tools {
  const methods = (Object.keys(TOOL_TRAITS) as ToolName[]).map((tool) => [
    camelCase(tool),
    {
      file: (file: Source, options?: object) => run(tool, [file], options),
      files: (files: Source | Iterable<Source>, options?: object) => run(tool, listOf(files), options),
      url: (url: string, options?: object) => run(tool, [], { ...options, url }),
    }[TOOL_TRAITS[tool].takes],
  ]);
  return { run, ...Object.fromEntries(methods) };
}
