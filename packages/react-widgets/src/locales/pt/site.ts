import type { SITE_STRINGS } from "../../strings/site.ts";
import type { Translation } from "../../strings/translate.ts";

export const site: Translation<typeof SITE_STRINGS> = {};
