import type { CORE_STRINGS } from "../../strings/core.ts";
import type { Translation } from "../../strings/translate.ts";

export const core: Translation<typeof CORE_STRINGS> = {};
