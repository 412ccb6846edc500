import { choices, type OptionDeclarations } from "./descriptor.ts";

const PAGE_RANGE = String.raw`\s*(?:[1-9]\d{0,5}(?:\s*-\s*(?:[1-9]\d{0,5}\s*)?|\s*))`;

/** Options that several families and tools share. */
export const COMMON_OPTIONS = {
  password: { type: "text", label: "Password", help: "Opens a protected file.", secret: true, input: true },
  quality: { type: "integer", label: "Quality", min: 1, max: 100 },
  width: { type: "integer", label: "Width", min: 1, max: 65_535, unit: "px" },
  height: { type: "integer", label: "Height", min: 1, max: 65_535, unit: "px" },
  pages: {
    type: "text",
    label: "Pages",
    pattern: `${PAGE_RANGE}(?:,${PAGE_RANGE})*`,
    example: "1-3, 5, 8-",
    input: true,
  },
  page_size: {
    type: "choice",
    label: "Page size",
    choices: choices({ a3: "A3", a4: "A4", a5: "A5", letter: "Letter", legal: "Legal" }),
  },
  resolution: { type: "integer", label: "Resolution", min: 18, max: 1200, unit: "dpi" },
  pdfa: { type: "boolean", label: "PDF/A", help: "For long-term archiving." },
  languages: {
    type: "choices",
    label: "Languages",
    help: "Of scanned text. Detected when none is chosen.",
    choices: [],
    input: true,
  },
  encoding: {
    type: "text",
    label: "Encoding",
    help: "Detected when left empty.",
    pattern: String.raw`[\w.:-]{2,40}`,
    example: "windows-1252",
    input: true,
  },
} as const satisfies OptionDeclarations;

/** The option `url` of a tool whose input is an address. */
export const URL_OPTION = { type: "url", label: "Address", example: "https://example.com", required: true } as const;

/** The option `format` of a tool that offers a few formats for its result. */
export function formatOption<const Value extends string>(
  defaultValue: NoInfer<Value>,
  labels: Record<Value, string>,
): { type: "choice"; label: string; choices: { value: Value; label: string }[]; default: Value } {
  return { type: "choice", label: "Format", choices: choices(labels), default: defaultValue };
}
