import { COMMON_OPTIONS, formatOption } from "../options/common.ts";
import type { ToolDefinition } from "./definition.ts";

export const ocr = {
  name: "ocr",
  summary: "make scans and pictures searchable",
  inputs: { kind: "file" },
  outputs: { count: "one", format: { from: "option", option: "format", alsoInputs: ["pdf"] } },
  options: {
    languages: COMMON_OPTIONS.languages,
    format: formatOption("pdf", { pdf: "Searchable PDF", txt: "Text" }),
    password: COMMON_OPTIONS.password,
  },
  warnings: {
    ocr_not_needed: {
      label: "Has text already",
      message: "Every page had its text already, so nothing needed to be recognised.",
    },
  },
} as const satisfies ToolDefinition;
