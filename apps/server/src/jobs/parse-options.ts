import type { Params, ToolName } from "@filewright/protocol";
import {
  definitionOf,
  describeOptions,
  fieldParams,
  findFormat,
  type ItemDeclaration,
  type OptionDeclarations,
  type ParsedToolOptions,
  withVisitorText,
} from "@filewright/protocol/catalogue";
import { OPTION_SCHEMAS } from "@filewright/protocol/schemas";
import { SETUP_FAULT, ServiceError } from "../errors.ts";
import { truncateInvalidLists } from "./truncate-invalid-lists.ts";

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function normaliseValue(option: ItemDeclaration, name: string, value: unknown): unknown {
  if (option.type === "choice" && typeof value === "string") {
    return (name === "format" && findFormat(value)?.id) || value.toLowerCase();
  }
  if (option.type === "object" && isRecord(value)) return normalise(option.fields, value);
  if (option.type !== "map" || !isRecord(value)) return value;
  // One item too many is enough for the error, and validating a very large map would take long.
  const items = Object.entries(value).slice(0, option.limit + 1);
  return Object.fromEntries(items.map(([key, item]) => [key, normaliseValue(option.item, name, item)]));
}

/** Choices are taken in any letter case, and a format by any of its aliases. Null counts as not given. */
function normalise(declared: OptionDeclarations, given: Record<string, unknown>): Record<string, unknown> {
  const options = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
  for (const [name, option] of Object.entries(declared)) {
    if (option.required && options[name] === "") delete options[name];
    if (name in options) options[name] = normaliseValue(option, name, options[name]);
  }
  return options;
}

const FIELD_ERRORS = {
  required: "“{option}” needs a value.",
  whole_range: "“{option}” must be a whole number from {min} to {max}.",
  range: "“{option}” must be a number from {min} to {max}.",
  example: "“{option}” must look like this: {example}",
  value: "The value of “{option}” is not valid.",
};

/** The params that describe an invalid value to a visitor, with the field's label and unit. */
function fieldErrorParams(tool: ToolName, name: string, value: unknown): Params {
  const option = describeOptions(tool).find((one) => one.name === name);
  const params = (reason: keyof typeof FIELD_ERRORS, more?: Params): Params =>
    withVisitorText(FIELD_ERRORS[reason], { ...fieldParams(tool, name), reason, ...more });
  if (value === undefined || (Array.isArray(value) && value.length === 0)) return params("required");
  if (option && ("item" in option || ("step" in option && option.step))) return params("value");
  if (option && "min" in option) return params(option.type === "integer" ? "whole_range" : "range");
  return option && "example" in option && option.example
    ? params("example", { example: option.example })
    : params("value");
}

export function parseOptions(tool: ToolName, given: Record<string, unknown> = {}): ParsedToolOptions<ToolName> {
  const options = normalise(definitionOf(tool).options, given);
  const parsed = OPTION_SCHEMAS[tool].safeParse(truncateInvalidLists(OPTION_SCHEMAS[tool], options));
  if (parsed.success) return parsed.data as ParsedToolOptions<ToolName>;
  const [issue] = parsed.error.issues;
  const path = issue?.path.map((part) => String(part).slice(0, 40)) ?? [];
  if (issue?.code === "unrecognized_keys") {
    const option = [...path, String(issue.keys[0]).slice(0, 40)].join(".");
    throw new ServiceError("invalid_request", `The ${tool} tool has no option “${option}”.`, {
      option,
      ...SETUP_FAULT,
    });
  }
  const option = String(issue?.path[0]);
  const problem = options[option] === undefined ? "is required" : issue?.message;
  const isCollection = "item" in (definitionOf(tool).options[option] ?? {});
  throw new ServiceError(
    "invalid_request",
    `The option “${isCollection ? path.join(".") : option}” ${problem}.`,
    fieldErrorParams(tool, option, options[option]),
  );
}
