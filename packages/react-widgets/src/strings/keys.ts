import type { ToolName } from "@filewright/sdk";
import type { ACCOUNT_STRINGS } from "./account.ts";
import type { CLASSIC_STRINGS } from "./classic.ts";
import type { CLOUD_STRINGS } from "./cloud.ts";
import type { FIELD_STRINGS } from "./field.ts";
import type { FILL_STRINGS } from "./fill.ts";
import type { NEXT_STRINGS } from "./next.ts";
import type { ORGANIZE_STRINGS } from "./organize.ts";
import type { PDF_STRINGS } from "./pdf.ts";
import type { PREVIEW_STRINGS } from "./preview.ts";
import type { PROTECT_STRINGS, REPAIR_STRINGS } from "./protect.ts";
import type { REDACT_STRINGS } from "./redact.ts";
import type { ROW_STRINGS } from "./rows.ts";
import type { SITE_STRINGS } from "./site.ts";
import type { STAMP_STRINGS } from "./stamp.ts";
import type { TOOL_STRINGS } from "./tools.ts";
import type { Message, Messages } from "./translate.ts";

/** Keys for the texts that the server sends in English: its errors, warnings, losses, places, options and their choices. */
type ServerKey = `${"error" | "warning" | "loss" | "place" | "option" | "help" | "choice"}.${string}`;

type WidgetKey =
  | keyof typeof ROW_STRINGS
  | keyof typeof CLASSIC_STRINGS
  | keyof typeof TOOL_STRINGS
  | keyof typeof STAMP_STRINGS
  | keyof typeof FILL_STRINGS
  | keyof typeof FIELD_STRINGS
  | keyof typeof ACCOUNT_STRINGS
  | keyof typeof CLOUD_STRINGS
  | keyof typeof PREVIEW_STRINGS
  | keyof typeof ORGANIZE_STRINGS
  | keyof typeof NEXT_STRINGS
  | keyof typeof PDF_STRINGS
  | keyof typeof PROTECT_STRINGS
  | keyof typeof REPAIR_STRINGS
  | keyof typeof REDACT_STRINGS
  | keyof typeof SITE_STRINGS;

/** The optional texts of each tool. */
type ToolKey = `${ToolName}.${"start" | "hint" | "result" | "empty"}` | `activity.${ToolName}`;

export type StringKey = WidgetKey | ServerKey | ToolKey;

/** A built-in language. It has every text of the widgets, and any number of the server's. */
export type LocaleMessages = Record<WidgetKey, Message> & Messages;

export type StringOverrides = Partial<Record<StringKey, Message>>;
