import type { WarningDeclarations } from "./declaration.ts";

export const ARCHIVE_WARNINGS = {} satisfies WarningDeclarations;
