import type { TOOL_STRINGS } from "../../strings/tools.ts";
import type { Translation } from "../../strings/translate.ts";

export const tools: Translation<typeof TOOL_STRINGS> = {};
