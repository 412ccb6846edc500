import { COMMON_OPTIONS } from "./common.ts";
import { choices, type OptionDeclarations } from "./descriptor.ts";

export const COMPRESS_OPTIONS = {
  level: {
    type: "choice",
    label: "Compression",
    choices: choices({ low: "Light", medium: "Balanced", high: "Strong" }),
    default: "medium",
  },
  max_bytes: { type: "integer", label: "Target size", min: 1, max: 2 ** 40, unit: "bytes" },
  password: COMMON_OPTIONS.password,
} as const satisfies OptionDeclarations;

export const OCR_OPTIONS = {
  languages: { type: "choices", label: "Languages", choices: [], default: ["eng"] },
  format: { type: "choice", label: "Format", choices: choices({ pdf: "Searchable PDF", txt: "Text" }), default: "pdf" },
  password: COMMON_OPTIONS.password,
} as const satisfies OptionDeclarations;

export const MERGE_OPTIONS = {
  pages: { ...COMMON_OPTIONS.pages, type: "texts" },
  passwords: { ...COMMON_OPTIONS.password, type: "texts", label: "Passwords" },
  password: COMMON_OPTIONS.password,
} as const satisfies OptionDeclarations;
