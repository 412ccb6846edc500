import type { Messages } from "./translate.ts";

export const CLASSIC_STRINGS = {} satisfies Messages;
