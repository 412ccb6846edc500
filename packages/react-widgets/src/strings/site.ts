import type { Messages } from "./translate.ts";

export const SITE_STRINGS = {} satisfies Messages;
