import type { WarningDeclarations } from "./declaration.ts";

export const PICTURE_WARNINGS = {} satisfies WarningDeclarations;
