import type { Box, ToolName } from "@filewright/protocol";
import {
  definitionOf,
  type ItemDeclaration,
  type OptionDeclarations,
  type ParsedToolOptions,
} from "@filewright/protocol/catalogue";
import {
  BOX_TOLERANCE,
  invalidOption,
  isRecord,
  MAX_TEXT_LENGTH,
  normaliseOptions,
  unknownOption,
} from "@filewright/protocol/rules/options";

// A server validates with a schema library, which is too large for a page. A test holds the two to the same answers.

function isText({ pattern }: { pattern?: string }, value: unknown): boolean {
  const whole = new RegExp(`^(?:${pattern ?? "[^\\x00]*"})$`);
  return typeof value === "string" && value.length <= MAX_TEXT_LENGTH && whole.test(value);
}

function isBox(value: unknown): boolean {
  if (!isRecord(value) || Object.keys(value).length !== 4) return false;
  const { left, top, width, height } = value as unknown as Box;
  const fits = (start: number, side: number): boolean =>
    Number.isFinite(start) &&
    Number.isFinite(side) &&
    start >= 0 &&
    start < 1 &&
    side > 0 &&
    start + side <= 1 + BOX_TOLERANCE;
  return fits(left, width) && fits(top, height);
}

/** Returns the value with the defaults of its items, or undefined if it is not valid. */
function parseValue(option: ItemDeclaration, value: unknown): unknown {
  const when = (isValid: boolean): unknown => (isValid ? value : undefined);
  switch (option.type) {
    case "integer":
    case "number": {
      const step = option.step ?? (option.type === "integer" ? 1 : undefined);
      return when(typeof value === "number" && value >= option.min && value <= option.max && !(step && value % step));
    }
    case "boolean":
      return when(typeof value === "boolean");
    case "choice":
      return when(option.choices.some((choice) => choice.value === value));
    case "choices": {
      const pattern = option.choices.map((choice) => choice.value).join("|") || String.raw`[\w-]+`;
      const least = option.default ? 0 : 1;
      return when(Array.isArray(value) && value.length >= least && value.every((item) => isText({ pattern }, item)));
    }
    case "texts":
      return when(Array.isArray(value) && value.every((item) => item === "" || isText(option, item)));
    case "box":
      return when(isBox(value));
    case "list":
    case "map": {
      if (option.type === "list" ? !Array.isArray(value) : !isRecord(value)) return undefined;
      const items = Object.entries(value as object).map(([key, item]) => [key, parseValue(option.item, item)] as const);
      const isValid = items.every(([key, item]) => item !== undefined && isText({ pattern: option.names }, key));
      if (!isValid || items.length === 0 || items.length > option.limit) return undefined;
      return option.type === "list" ? items.map(([, item]) => item) : Object.fromEntries(items);
    }
    case "value": {
      const texts = [value].flat();
      return when(Number.isFinite(value) || typeof value === "boolean" || texts.every((text) => isText({}, text)));
    }
    case "object":
      return isRecord(value) ? parseFields(option.fields, value).values : undefined;
    default:
      return when(isText(option, value));
  }
}

/** `fault` names the first option that is unknown, missing or not valid. */
function parseFields(
  declared: OptionDeclarations,
  given: Record<string, unknown>,
): { values?: object; fault?: string } {
  const values: Record<string, unknown> = {};
  for (const [name, option] of Object.entries(declared)) {
    const value = given[name] === undefined ? option.default : parseValue(option, given[name]);
    if (value !== undefined) values[name] = value;
    else if (option.required || given[name] !== undefined) return { fault: name };
  }
  const fault = Object.keys(given).find((name) => !Object.hasOwn(declared, name));
  return fault === undefined ? { values } : { fault };
}

/** Validates a tool's options from their declarations, and fills in the defaults. */
export function parseOptions(tool: ToolName, given: Record<string, unknown>): ParsedToolOptions<ToolName> {
  const declared = definitionOf(tool).options;
  const options = normaliseOptions(declared, given);
  const { values, fault } = parseFields(declared, options);
  if (fault === undefined) return values as ParsedToolOptions<ToolName>;
  if (!Object.hasOwn(declared, fault)) throw unknownOption(tool, fault);
  throw invalidOption(tool, [fault], options[fault], "has a value that is not allowed");
}
