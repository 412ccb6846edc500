import type { Messages } from "./translate.ts";

export const CORE_STRINGS = {
  close: "Close",
  cancel: "Cancel",
  retry: "Try again",
  loading: "Loading...",
} satisfies Messages;
