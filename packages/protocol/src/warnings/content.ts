import type { WarningDeclarations } from "./declaration.ts";

/** What the comparison of a result with its source found. `place` is a `unit` and a `position`, such as “page 3”. */
export const CONTENT_WARNINGS = {
  content_lost: {
    label: "Loses words",
    message: "Words or numbers are missing or changed ({count} in all), first “{words}” ({place}).",
  },
  hidden_text_shown: {
    label: "Shows hidden text",
    message: "The result shows text that was hidden or deleted: “{words}” ({place}). Check it before you send it on.",
  },
  error_cells_gained: {
    label: "Shows errors in cells",
    message: "Cells that had values now show errors ({count} in all), first {words} ({place}).",
  },
  pages_blank: {
    label: "Leaves pages blank",
    message: "Pages that have content came out blank ({count} in all), first page {page}.",
  },
  content_unchecked: {
    label: "Words are not checked",
    message: "The words of the result could not be compared with this file's, so look it over.",
  },
} satisfies WarningDeclarations;
