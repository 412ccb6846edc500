import type { WarningDeclarations } from "./declaration.ts";

export const PDF_WARNINGS = {} satisfies WarningDeclarations;
