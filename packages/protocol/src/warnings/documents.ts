import type { WarningDeclarations } from "./declaration.ts";

export const DOCUMENT_WARNINGS = {} satisfies WarningDeclarations;
