import type { OptionDeclarations } from "./descriptor.ts";

export const DOCUMENT_OPTIONS = {
  separator: {
    type: "text",
    label: "Separator",
    help: "One character, or “tab”. Detected when left empty.",
    pattern: String.raw`[^"\r\n]|tab`,
    example: ";",
    input: true,
  },
} as const satisfies OptionDeclarations;
