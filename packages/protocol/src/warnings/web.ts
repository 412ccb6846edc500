import type { WarningDeclarations } from "./declaration.ts";

export const WEB_WARNINGS = {
  parts_blocked: {
    label: "Leaves out private parts",
    message: "Parts of the page come from a private address ({host}) and were left out.",
  },
  page_unfinished: {
    label: "May miss late parts",
    message: "The page was still loading when it was captured, so parts of it may be missing.",
  },
  page_cut: {
    label: "Cuts a very long page",
    message: "The page is too long for one picture, so it ends after {height} pixels. A PDF holds all of it.",
  },
  page_scaled: {
    label: "Shrinks a very long page",
    message: "The page is too long for a JPEG, so it was shrunk to {width} pixels wide. A PNG keeps its size.",
  },
  article_not_found: {
    label: "Finds no article",
    message: "No article was found on the page, so the result has the whole page.",
  },
  first_video_only: {
    label: "Takes only the first video",
    message: "This address holds several videos, and only the first was taken.",
  },
  automatic_captions: {
    label: "Uses automatic captions",
    message: "The site made or translated these captions automatically, so they may have mistakes.",
  },
} satisfies WarningDeclarations;
