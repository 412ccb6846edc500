import type { CLOUD_STRINGS } from "../../strings/cloud.ts";
import type { Translation } from "../../strings/translate.ts";

export const cloud: Translation<typeof CLOUD_STRINGS> = {};
