import { choices, type OptionDeclarations } from "./descriptor.ts";

/** The look of text that a tool writes on a page. */
export const LETTERING_OPTIONS = {
  size: { type: "number", label: "Text size", min: 4, max: 1000, unit: "pt" },
  color: { type: "color", label: "Colour", pattern: "#[0-9a-fA-F]{6}", example: "#cc0000" },
  font: { type: "choice", label: "Font", choices: choices({ sans: "Sans-serif", serif: "Serif", mono: "Monospace" }) },
  bold: { type: "boolean", label: "Bold" },
} as const satisfies OptionDeclarations;
