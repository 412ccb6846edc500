import type { WarningDeclarations } from "./declaration.ts";

export const MEDIA_WARNINGS = {} satisfies WarningDeclarations;
