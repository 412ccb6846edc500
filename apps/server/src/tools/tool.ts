import type { OptionChoice, ToolName } from "@filewright/protocol";
import type { ParsedToolOptions } from "@filewright/protocol/catalogue";
import { ServiceError } from "../errors.ts";
import type { Engine } from "../families/engine.ts";
import type { Findings } from "../families/examine.ts";
import type { Facts } from "../families/facts.ts";
import type { CostClass } from "../platform/queue/job-queue.ts";
import type { Workspace } from "../platform/sandbox/workspace.ts";
import type { Settings } from "../settings.ts";
import type { Converter } from "./convert/converter.ts";

/** Any file from a user, including empty, unknown and damaged ones. */
export interface Input {
  name: string;
  size: number;
  findings: Findings;
}

export interface StagedInput extends Input {
  path: string;
}

export interface ToolRequest<Name extends ToolName, File extends Input = Input> {
  inputs: File[];
  options: ParsedToolOptions<Name>;
  converter: Converter;
  settings: Settings;
}

export interface ToolRun<Name extends ToolName> extends ToolRequest<Name, StagedInput> {
  workspace: Workspace;
}

export interface ToolOutput {
  /** In the workspace. */
  path: string;
  /** The download's name; for an extracted file, its path inside the archive. */
  name: string;
  /** Its format's id, where the tool knows it. */
  format?: string;
  variant?: string;
  /** The date and the Unix permissions that it had in an archive. */
  modified?: string;
  mode?: string;
}

export type ToolOutputs = Iterable<ToolOutput> | AsyncIterable<ToolOutput>;

/** The server's part of a tool. Its inputs, outputs and options are defined in the protocol's `tools/`. */
export interface Tool<Name extends ToolName = ToolName> {
  name: Name;
  /** The tool is off unless all of these are installed. */
  engines: Engine[];
  /** Added to the time limit, for work whose size is unknown when it starts. */
  extraSeconds?: number;
  /** The least time that the job can take, for work that a small file can make very long. Above the time limit, it is refused. */
  leastSeconds?(request: ToolRequest<Name>): number;
  /** The choices of options that depend on what is installed, by the option's name. Called once. */
  choices?(workspace: Workspace): Promise<Record<string, OptionChoice[]>>;
  /** Throws if the tool cannot take the file with any options. Called for every upload, and before `admit`. */
  checkInput?(input: Input, converter: Converter): void;
  /** Validates a request before it is queued, and returns its cost class. Throws a `ServiceError` if it cannot work. */
  admit(request: ToolRequest<Name>): CostClass | Promise<CostClass>;
  /** Does the work and verifies it. A tool with very many outputs yields them one by one. */
  run(run: ToolRun<Name>): Promise<ToolOutputs>;
}

/** The input with its facts. Throws if it is empty, unknown, damaged or over a limit. */
export function known<File extends Input>(input: File | undefined): File & { facts: Facts } {
  if (!input) throw new ServiceError("invalid_request", "This tool needs a file.");
  if (input.findings.problem) throw ServiceError.from(input.findings.problem);
  return { ...input, facts: input.findings.facts };
}
