import { COMMON_OPTIONS } from "../options/common.ts";
import { PICTURE_OPTIONS } from "../options/pictures.ts";
import type { ToolDefinition } from "./definition.ts";
import { merge } from "./merge.ts";

const { rotate } = PICTURE_OPTIONS;

export const organize = {
  name: "organize",
  summary: "order, rotate, repeat and remove the pages of PDFs",
  inputs: { kind: "files", min: 1, max: 500 },
  outputs: { count: "one", format: { from: "fixed", id: "pdf" } },
  options: {
    pages: {
      type: "list",
      label: "Pages",
      help: "In the result's order. Without it, every page is kept.",
      item: {
        type: "object",
        label: "Page",
        fields: {
          input: { type: "integer", label: "File", help: "Counts from 0, which is the default.", min: 0, max: 499 },
          page: { type: "integer", label: "Page", min: 1, max: 999_999, required: true },
          last: {
            type: "integer",
            label: "Last page",
            help: "Makes the item a range. It may be past the end.",
            min: 1,
            max: 999_999,
          },
          rotate,
        },
      },
      limit: 20_000,
      example: '[{"page": 3}, {"input": 1, "page": 1, "rotate": 90}]',
    },
    rotate: { ...rotate, help: "Clockwise, for all pages." },
    passwords: merge.options.passwords,
    password: COMMON_OPTIONS.password,
  },
} as const satisfies ToolDefinition;
