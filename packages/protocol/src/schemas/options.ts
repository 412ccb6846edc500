import { z } from "zod";
import type { ItemDeclaration, OptionDeclarations } from "../options/descriptor.ts";
import { BOX_TOLERANCE, MAX_TEXT_LENGTH } from "../rules/options.ts";
import { definitionOf, TOOL_NAMES, type ToolName } from "../tools/index.ts";

const MAX_VALUES = 1000;

function textSchema({ pattern, example }: { pattern?: string; example?: string }): z.ZodString {
  const error = example ? `must be text such as “${example}”` : "must be text";
  const text = z.string(error).max(MAX_TEXT_LENGTH, `must have at most ${MAX_TEXT_LENGTH} characters`);
  return text.regex(new RegExp(`^(?:${pattern ?? "[^\\x00]*"})$`), error);
}

function choiceSchema(values: string[]): z.ZodType {
  return z.enum(values, `must be one of ${values.join(", ")}`);
}

const BOX_ERROR = "must be a box {left, top, width, height} in fractions from 0 to 1, and must not reach past the edge";
const boxStart = z.number(BOX_ERROR).min(0, BOX_ERROR).lt(1, BOX_ERROR);
const boxSide = z
  .number(BOX_ERROR)
  .positive(BOX_ERROR)
  .max(1 + BOX_TOLERANCE, BOX_ERROR);
const boxSchema = z
  .strictObject({ left: boxStart, top: boxStart, width: boxSide, height: boxSide }, BOX_ERROR)
  .refine(({ left, top, width, height }) => Math.max(left + width, top + height) <= 1 + BOX_TOLERANCE, BOX_ERROR)
  .meta({ id: "Box" });

function collectionSchema(option: Extract<ItemDeclaration, { limit: number }>): z.ZodType {
  const { type, item, limit, names, example } = option;
  const error = `must look like ${example}`;
  const countError = `must have from 1 to ${limit} items`;
  if (type === "list") return z.array(valueSchema(item), error).min(1, countError).max(limit, countError);
  const nameError = `is not a valid name${names ? `: a name must match ${names}` : ""}`;
  return z
    .record(textSchema({ pattern: names }), valueSchema(item), {
      error: ({ code }) => (code === "invalid_key" ? nameError : error),
    })
    .refine((map) => Object.keys(map).length > 0 && Object.keys(map).length <= limit, countError)
    .meta({ minProperties: 1, maxProperties: limit });
}

function valueSchema(option: ItemDeclaration): z.ZodType {
  switch (option.type) {
    case "integer":
    case "number": {
      const { type, min, max, step } = option;
      const kind = step ? `multiple of ${step}` : type === "integer" ? "whole number" : "number";
      const error = `must be a ${kind} from ${min} to ${max}`;
      const number = (type === "integer" ? z.int(error) : z.number(error)).min(min, error).max(max, error);
      return step ? number.multipleOf(step, error) : number;
    }
    case "boolean":
      return z.boolean("must be true or false");
    case "choice":
      return choiceSchema(option.choices.map(({ value }) => value));
    case "choices": {
      const values = option.choices.map(({ value }) => value);
      const item = values.length > 0 ? choiceSchema(values) : textSchema({ pattern: "[\\w-]+" });
      const list = z.array(item, "must be a list");
      return option.default ? list : list.min(1, "must hold at least one choice");
    }
    case "texts":
      return z.array(z.literal("").or(textSchema(option)), "must be a list with one text for each file");
    case "box":
      return boxSchema;
    case "list":
    case "map":
      return collectionSchema(option);
    case "value":
      return z.union(
        [textSchema({}), z.number(), z.boolean(), z.array(textSchema({})).max(MAX_VALUES)],
        "must be a text, a number, true or false, or a list of texts",
      );
    case "object":
      return objectSchema(option.fields);
    default:
      return textSchema(option);
  }
}

function objectSchema(options: OptionDeclarations): z.ZodObject {
  const fields = Object.entries(options).map(([name, option]) => {
    const value = valueSchema(option).describe([option.label, option.help].filter(Boolean).join(". "));
    if (option.default !== undefined) return [name, value.default(option.default)];
    return [name, option.required ? value : value.optional()];
  });
  return z.strictObject(Object.fromEntries(fields), "must be an object");
}

/** Each validates a tool's options from their declarations, and fills in the defaults. */
export const OPTION_SCHEMAS = Object.fromEntries(
  TOOL_NAMES.map((tool) => [tool, objectSchema(definitionOf(tool).options)]),
) as Record<ToolName, z.ZodObject>;
