import { COMMON_OPTIONS } from "../options/common.ts";
import type { ToolDefinition } from "./definition.ts";

export const split = {
  name: "split",
  summary: "cut PDFs into parts",
  inputs: { kind: "file" },
  outputs: { count: "many", format: { from: "fixed", id: "pdf" } },
  options: {
    ranges: {
      type: "list",
      label: "Ranges",
      help: "One part for each. Without any way to split, each page becomes a part.",
      item: COMMON_OPTIONS.pages,
      limit: 10_000,
      example: '["1-2", "4-"]',
    },
    every: { type: "integer", label: "Pages in each part", min: 1, max: 999_999 },
    by_bookmarks: { type: "boolean", label: "Split at bookmarks" },
    max_bytes: { type: "integer", label: "Largest size of a part", min: 1, max: 2 ** 40, unit: "bytes" },
    password: COMMON_OPTIONS.password,
  },
  warnings: {
    page_too_large: {
      label: "A page is over the size",
      message: "These pages are each larger than the limit, and became parts of their own: {pages}. Compress them.",
    },
  },
} as const satisfies ToolDefinition;
