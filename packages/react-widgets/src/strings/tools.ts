import type { Messages } from "./translate.ts";

export const TOOL_STRINGS = {} satisfies Messages;
