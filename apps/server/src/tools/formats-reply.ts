import {
  type FormatInfo,
  type FormatsReply,
  matchesFormat,
  type OptionDescriptor,
  parseFormatNames,
} from "@filewright/protocol";
import { describeOptions, FORMATS } from "@filewright/protocol/catalogue";
import { lossLabels } from "@filewright/protocol/rules/formats-reply";
import type { Sandbox } from "../platform/sandbox/sandbox.ts";
import type { Planner } from "./convert/planner.ts";
import type { Installation } from "./installation.ts";
import type { Tool } from "./tool.ts";

/** The formats that some route reads or writes, each with its targets. */
export function listFormats(planner: Planner): FormatInfo[] {
  const all = FORMATS.map(({ id, name, group, extensions, mime, unproved }) => {
    const reachable = planner.plansFrom(id);
    const targets = FORMATS.map((target) => target.id).filter((target) => reachable.has(target));
    return { id, name, group, extensions, mime, targets, unproved };
  });
  const written = new Set(all.flatMap(({ targets }) => targets));
  return all.filter(({ id, targets }) => targets.length > 0 || written.has(id));
}

function optionsByTarget(planner: Planner): Record<string, string[]> {
  const options: Record<string, string[]> = {};
  for (const { id } of FORMATS) {
    for (const [target, plans] of planner.plansFrom(id)) {
      const honoured = plans.flatMap((plan) => planner.optionsFor(plan, id));
      options[target] = [...new Set([...(options[target] ?? []), ...honoured])];
    }
  }
  return options;
}

async function describeTool(tool: Tool, sandbox: Sandbox): Promise<OptionDescriptor[]> {
  const installed = tool.choices && (await sandbox.inWorkspace({ signal: AbortSignal.timeout(60_000) }, tool.choices));
  return describeOptions(tool.name).map((option) =>
    "choices" in option ? { ...option, choices: installed?.[option.name] ?? option.choices } : option,
  );
}

export async function formatsReply({ converter, tools }: Installation, sandbox: Sandbox): Promise<FormatsReply> {
  const described = await Promise.all(tools.map(async (tool) => [tool.name, await describeTool(tool, sandbox)]));
  return {
    formats: listFormats(converter.planner),
    options: { tools: Object.fromEntries(described), targets: optionsByTarget(converter.planner) },
    ...lossLabels(),
  };
}

/** The part of the reply that a page needs for a fixed target, or to check which files it accepts. */
export function narrowFormats(all: FormatsReply, { to, accept }: { to?: string; accept?: string }): FormatsReply {
  if (!to && !accept) return all;
  const named = (list?: string): FormatInfo[] => {
    const names = parseFormatNames(list);
    return all.formats.filter((format) => matchesFormat(format, names));
  };
  const targets = named(to).map(({ id }) => id);
  const listed = named([to, accept].join());
  const optionNames = Object.fromEntries(Object.entries(all.options.targets).filter(([id]) => targets.includes(id)));
  const applicable = Object.values(optionNames).flat();
  const convert = all.options.tools.convert?.filter(({ name }) => applicable.includes(name));
  return {
    formats: listed.map((format) => ({ ...format, targets: format.targets.filter((id) => targets.includes(id)) })),
    options: { tools: to ? { convert } : {}, targets: optionNames },
    ...(to ? { losses: all.losses, notes: all.notes } : { losses: {} }),
    ...(accept && { refused: all.formats.flatMap((format) => (listed.includes(format) ? [] : format.extensions)) }),
  };
}
