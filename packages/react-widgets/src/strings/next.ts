import type { Messages } from "./translate.ts";

export const NEXT_STRINGS = {
  "next.which": "Files to send on",
  "next.all": "All files",
  "next.none": "No other tool here takes this.",
} satisfies Messages;
