import type { WarningDeclarations } from "./declaration.ts";

export const FONT_WARNINGS = {
  hinting_lost: {
    label: "Loses hinting",
    message: "The outlines were converted without their hints, so small text may look softer on Windows.",
  },
  kerning_absent: {
    label: "No kerning",
    message: "A Type 1 font keeps its kerning in a separate AFM or PFM file, so the result has none.",
    level: "note",
  },
} satisfies WarningDeclarations;
