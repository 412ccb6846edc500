import type { ACCOUNT_STRINGS } from "../../strings/account.ts";
import type { Translation } from "../../strings/translate.ts";

export const account: Translation<typeof ACCOUNT_STRINGS> = {};
