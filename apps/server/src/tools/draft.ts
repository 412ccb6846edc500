import type { ConvertOptionName, ConvertOptions, Warning } from "@filewright/protocol";
import type { Draft as DraftOf } from "@filewright/protocol/rules/prepare/picture";
import type { Facts, StagedFile } from "../families/facts.ts";
import type { Workspace } from "../platform/sandbox/workspace.ts";
import type { Converter } from "./convert/converter.ts";

export interface Conversion {
  /** A format's id. */
  target: string;
  options: ConvertOptions;
}

export interface Work {
  workspace: Workspace;
  converter: Converter;
}

export type Draft = DraftOf<StagedFile>;

/** The options that a conversion honours. A rule for pictures is no reason to warn about a document. */
export function applicable(converter: Converter, facts: Facts, { target, options }: Conversion): ConvertOptions {
  const steps = converter.plan(facts, target, options);
  const honoured = steps.flatMap(({ route }) => route.options ?? []);
  const cutting = converter.planner.excerptsFrom(facts.format).map(({ option }) => option);
  const kept: ConvertOptionName[] = [...honoured, ...cutting, "password"];
  return Object.fromEntries(Object.entries(options).filter(([name]) => kept.includes(name as ConvertOptionName)));
}

export async function draft({ workspace, converter }: Work, file: StagedFile, goal: Conversion): Promise<Draft> {
  const warnings: Warning[] = [];
  const collecting = workspace.reportingTo({ warn: (warning) => warnings.push(warning) });
  const files = await converter.convert(collecting, file, goal.target, applicable(converter, file.facts, goal));
  return { files, warnings, size: files.reduce((largest, { size }) => Math.max(largest, size), 0) };
}
