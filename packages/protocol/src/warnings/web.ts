import type { WarningDeclarations } from "./declaration.ts";

export const WEB_WARNINGS = {} satisfies WarningDeclarations;
