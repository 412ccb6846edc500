import type { Messages } from "./translate.ts";

export const ACCOUNT_STRINGS = {} satisfies Messages;
