import type { ACCOUNT_STRINGS } from "./account.ts";
import type { CLASSIC_STRINGS } from "./classic.ts";
import type { CLOUD_STRINGS } from "./cloud.ts";
import type { CORE_STRINGS } from "./core.ts";
import type { SITE_STRINGS } from "./site.ts";
import type { TOOL_STRINGS } from "./tools.ts";
import type { Message, Messages } from "./translate.ts";

/** Keys for what the server words in English: its errors, warnings, losses, places, options and their choices. */
type ServerKey = `${"error" | "warning" | "loss" | "place" | "option" | "help" | "choice"}.${string}`;

type WidgetKey =
  | keyof typeof CORE_STRINGS
  | keyof typeof CLASSIC_STRINGS
  | keyof typeof TOOL_STRINGS
  | keyof typeof ACCOUNT_STRINGS
  | keyof typeof CLOUD_STRINGS
  | keyof typeof SITE_STRINGS;

export type StringKey = WidgetKey | ServerKey;

/** A language that ships: every widget's words, and whatever it has for the server's. */
export type LocaleMessages = Record<WidgetKey, Message> & Messages;

export type StringOverrides = Partial<Record<StringKey, Message>>;
