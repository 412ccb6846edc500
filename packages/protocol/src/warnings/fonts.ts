import type { WarningDeclarations } from "./declaration.ts";

export const FONT_WARNINGS = {} satisfies WarningDeclarations;
