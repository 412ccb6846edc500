import { isDeepStrictEqual } from "node:util";
import type { ToolName } from "@filewright/protocol";
import { definitionOf, describeOptions, findFormat, type ParsedToolOptions } from "@filewright/protocol/catalogue";
import { isRecord } from "@filewright/protocol/rules/options";
import { SETUP_FAULT, ServiceError, TOOL_UNAVAILABLE } from "../../errors.ts";
import type { Token } from "../../platform/caller.ts";
import { parseOptions } from "../parse-options.ts";

type Options = Record<string, unknown>;

const missingFrom = (tool: ToolName, fixed: Options = {}): string | undefined =>
  Object.keys(fixed).find((name) => !Object.hasOwn(definitionOf(tool).options, name));

/** A tool that lacks a fixed option would be a way around it, so the token cannot use that tool. */
export function toolRefusal({ tools, options }: Token, tool: ToolName): ServiceError | undefined {
  const refusal = (message: string): ServiceError => new ServiceError("forbidden", message, TOOL_UNAVAILABLE);
  if (!tools.includes(tool)) return refusal(`This token does not allow the ${tool} tool.`);
  const missing = missingFrom(tool, options);
  return missing ? refusal(`This token fixes the option “${missing}”, which the ${tool} tool lacks.`) : undefined;
}

/** Throws unless one of the tools has all these options, and their values are valid. */
export function checkFixedOptions(tools: ToolName[], fixed: Options): void {
  const usable = tools.filter((tool) => !missingFrom(tool, fixed));
  // If no tool has them all, parsing for the first names the option that it lacks.
  for (const tool of usable.length > 0 ? usable : tools) {
    const required = describeOptions(tool).flatMap((option) =>
      option.required && "example" in option ? [[option.name, option.example]] : [],
    );
    parseOptions(tool, { ...Object.fromEntries(required), ...fixed });
  }
  const empty = Object.keys(fixed).find((name) => fixed[name] === null || fixed[name] === "");
  if (empty) throw new ServiceError("invalid_request", `The fixed option “${empty}” needs a value.`, { option: empty });
  for (const { target_format: to } of [fixed, ...Object.values(fixed.variants ?? {})].filter(isRecord)) {
    if (typeof to !== "string" || findFormat(to)) continue;
    const message = `The fixed format “${to.slice(0, 40)}” is unknown.`;
    throw new ServiceError("invalid_request", message, { option: "target_format" });
  }
}

/** Spells each format by its id, so that `JPG` equals `jpeg`. */
function canonical(value: unknown, name?: string): unknown {
  if (name === "target_format" && typeof value === "string") return findFormat(value)?.id ?? value;
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, canonical(item, key)]));
}

/** Parses a job's options, with the token's fixed values in place. Throws if the job contradicts one. */
export function parseWithFixed(tool: ToolName, given: Options = {}, fixed: Options = {}): ParsedToolOptions<ToolName> {
  const names = Object.keys(fixed);
  const options = parseOptions(tool, { ...given, ...fixed });
  if (names.length === 0) return options;
  const locked: Options = options;
  const stated = Object.entries(given).filter(([, value]) => value !== null);
  const asked: Options = parseOptions(tool, { ...fixed, ...Object.fromEntries(stated) });
  // A variant can replace any common option. Only the token's own variants may.
  const open = describeOptions(tool).filter(({ name }) => !names.includes(name));
  const maps = open.filter((option) => "item" in option && option.item.type === "object");
  const layers = [asked, ...maps.flatMap(({ name }) => Object.values(asked[name] ?? {})).filter(isRecord)];
  const differs = (name: string, layer: Options): boolean =>
    name in layer && !isDeepStrictEqual(canonical(layer[name], name), canonical(locked[name], name));
  const option = names.find((name) => layers.some((layer) => differs(name, layer)));
  if (!option) return options;
  const message = `This token fixes the option “${option}”. Leave it out, or give the same value.`;
  throw new ServiceError("forbidden", message, { option, ...SETUP_FAULT });
}
