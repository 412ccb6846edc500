import { COMMON_OPTIONS } from "../options/common.ts";
import { LETTERING_OPTIONS } from "../options/lettering.ts";
import type { ToolDefinition } from "./definition.ts";

const MAX_PICTURES = 20;
const BOX = '"box":{"left":0.1,"top":0.8,"width":0.3,"height":0.05}';

const PLACE = {
  page: { type: "integer", label: "Page", min: 1, max: 999_999, required: true },
  box: { type: "box", label: "Box", required: true },
} as const;

export const fill = {
  name: "fill",
  summary: "fill in a PDF form, and add text and pictures such as a signature",
  inputs: { kind: "files", min: 1, max: 1 + MAX_PICTURES },
  outputs: { count: "one", format: { from: "fixed", id: "pdf" } },
  options: {
    fields: {
      type: "map",
      label: "Fields",
      help: "The value of each field, by its full name.",
      item: { type: "value", label: "Value" },
      limit: 5000,
      example: '{"Name":"Ada","Agree":true}',
    },
    texts: {
      type: "list",
      label: "Texts",
      help: "Each starts at the top of its box, and wraps in it.",
      item: {
        type: "object",
        label: "Text",
        fields: { ...PLACE, text: { type: "text", label: "Text", required: true }, ...LETTERING_OPTIONS },
      },
      limit: 1000,
      example: `[{"page":1,${BOX},"text":"Ada"}]`,
    },
    images: {
      type: "list",
      label: "Pictures",
      help: "Each is fitted into its box. Its input counts from 0, which is the PDF.",
      item: {
        type: "object",
        label: "Picture",
        fields: { ...PLACE, input: { type: "integer", label: "Input", min: 1, max: MAX_PICTURES } },
      },
      limit: 1000,
      example: `[{"page":1,${BOX},"input":1}]`,
    },
    flatten: {
      type: "boolean",
      label: "Flatten",
      help: "Makes the entries part of the pages, and removes the fields.",
    },
    password: COMMON_OPTIONS.password,
  },
  warnings: {
    form_not_calculated: {
      label: "Does not calculate every field",
      message: "The form could not calculate some fields from these entries. Check them: {fields}.",
    },
  },
} as const satisfies ToolDefinition;
