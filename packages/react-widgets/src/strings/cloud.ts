import type { Messages } from "./translate.ts";

export const CLOUD_STRINGS = {} satisfies Messages;
