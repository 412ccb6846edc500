import type { ParsedToolOptions, ToolName } from "@filewright/protocol/catalogue";
import { ServiceError } from "@filewright/protocol/rules/errors";
import type { Findings } from "../families/examine.ts";
import type { Cost, KnownFile, Reporter } from "../families/family.ts";

export interface Input {
  content: Blob;
  name: string;
  findings: Findings;
}

export interface ToolRequest<Name extends ToolName = ToolName> {
  inputs: Input[];
  options: ParsedToolOptions<Name>;
}

export interface Output {
  /** Its name may be a path. */
  file: File;
  variant?: string;
}

/** A tool as it runs in the Worker. Its inputs and options are those of its definition in the protocol. */
export interface Tool<Name extends ToolName = ToolName> {
  name: Name;
  /** The values of a choice that work here, where they are fewer than the definition's. */
  choices?: Record<string, string[]>;
  /** Throws if the tool cannot take this file, whatever the options. */
  checkInput?(input: Input): void;
  /** Throws if the job is wrong or needs a server. It does none of the work. */
  admit(request: ToolRequest<Name>): Cost | Promise<Cost>;
  /** Returns verified results. */
  run(request: ToolRequest<Name>, reporter: Reporter): Promise<Output[]>;
}

/** Throws the file's problem, if it has one. */
export function known(input: Input | undefined): KnownFile {
  if (!input) throw new Error("The input is missing.");
  const { content, name, findings } = input;
  if (findings.problem) throw ServiceError.from(findings.problem);
  return { content, name, facts: findings.facts };
}
