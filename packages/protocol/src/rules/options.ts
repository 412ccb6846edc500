import type { Params } from "../errors.ts";
import { findFormat } from "../formats/index.ts";
import type { ItemDeclaration, OptionDeclarations } from "../options/descriptor.ts";
import { fieldParams, withVisitorText } from "../options/field.ts";
import { definitionOf, describeOptions, type ToolName } from "../tools/index.ts";
import { SETUP_FAULT, ServiceError } from "./errors.ts";

export const MAX_TEXT_LENGTH = 4096;
/** A cropper's fractions may add up to a little more than 1. */
export const BOX_TOLERANCE = 1e-3;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function normaliseValue(option: ItemDeclaration, name: string, value: unknown): unknown {
  if (option.type === "choice" && typeof value === "string") {
    return (name === "format" && findFormat(value)?.id) || value.toLowerCase();
  }
  if (option.type === "object" && isRecord(value)) return normaliseOptions(option.fields, value);
  if (option.type !== "map" || !isRecord(value)) return value;
  // One item too many is enough for the error, and validating a very large map would take long.
  const items = Object.entries(value).slice(0, option.limit + 1);
  return Object.fromEntries(items.map(([key, item]) => [key, normaliseValue(option.item, name, item)]));
}

/** Choices are taken in any letter case, and a format by any of its aliases. Null counts as not given. */
export function normaliseOptions(
  declared: OptionDeclarations,
  given: Record<string, unknown>,
): Record<string, unknown> {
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

export function unknownOption(tool: ToolName, option: string): ServiceError {
  return new ServiceError("invalid_request", `The ${tool} tool has no option “${option}”.`, { option, ...SETUP_FAULT });
}

/** `path` is the option's name, then the way to the wrong item. `problem` ends the sentence. */
export function invalidOption(tool: ToolName, path: string[], value: unknown, problem?: string): ServiceError {
  const [option = ""] = path;
  const isCollection = "item" in (definitionOf(tool).options[option] ?? {});
  return new ServiceError(
    "invalid_request",
    `The option “${isCollection ? path.join(".") : option}” ${value === undefined ? "is required" : problem}.`,
    fieldErrorParams(tool, option, value),
  );
}
