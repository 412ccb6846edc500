import { z } from "zod";
import type { OptionDescriptor } from "../../options/descriptor.ts";

type WithLooseItem<Option> = Option extends { item: unknown }
  ? Omit<Option, "item"> & { item: { type: string } }
  : Option;
type Described = WithLooseItem<OptionDescriptor>;

const optionalText = z.string().optional();
const described = z.object({
  name: z.string(),
  label: z.string(),
  help: optionalText,
  required: z.boolean().optional(),
  input: z.boolean().optional(),
});
const choices = z.array(z.object({ value: z.string(), label: z.string() }).meta({ id: "Choice" }));

const itemSchema = z
  .looseObject({ type: z.string() })
  .describe("A descriptor without a name. One of the type `object` has `fields`, a descriptor for each name.")
  .meta({ id: "OptionItem" });

export const optionDescriptorSchema: z.ZodType<Described> = z
  .union([
    described.extend({
      type: z.enum(["integer", "number"]),
      min: z.number(),
      max: z.number(),
      step: z.number().optional(),
      unit: optionalText,
      default: z.number().optional(),
    }),
    described.extend({ type: z.literal("boolean"), default: z.boolean().optional() }),
    described.extend({ type: z.literal("choice"), choices, default: optionalText }),
    described.extend({ type: z.literal("choices"), choices, default: z.array(z.string()).optional() }),
    described.extend({
      type: z.enum(["text", "texts", "url", "color"]),
      pattern: optionalText,
      example: optionalText,
      secret: z.boolean().optional(),
      default: optionalText,
    }),
    described.extend({ type: z.literal("box") }),
    described.extend({
      type: z.enum(["list", "map"]),
      item: itemSchema,
      limit: z.int(),
      names: optionalText,
      secret: z.boolean().optional(),
      example: z.string(),
    }),
  ])
  .meta({ id: "OptionDescriptor" });
