import { COMMON_OPTIONS, formatOption, URL_OPTION } from "../options/common.ts";
import { DOCUMENT_OPTIONS } from "../options/documents.ts";
import type { ToolDefinition } from "./definition.ts";

export const capture = {
  name: "capture",
  summary: "save web pages as PDFs, pictures or Markdown",
  inputs: { kind: "url" },
  outputs: { count: "one", format: { from: "option", option: "format" } },
  options: {
    url: URL_OPTION,
    format: formatOption("pdf", { pdf: "PDF", png: "PNG", jpeg: "JPEG", md: "Markdown" }),
    full_page: { type: "boolean", label: "Full page", default: true },
    width: { type: "integer", label: "Width", min: 280, max: 3840, unit: "px", default: 1280 },
    page_size: COMMON_OPTIONS.page_size,
    article: DOCUMENT_OPTIONS.article,
    delay: { type: "number", label: "Wait before capture", min: 0, max: 30, unit: "s" },
  },
} as const satisfies ToolDefinition;
