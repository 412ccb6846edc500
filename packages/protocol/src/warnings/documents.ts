import type { WarningDeclarations } from "./declaration.ts";

export const DOCUMENT_WARNINGS = {
  styling_lost: {
    label: "Loses fonts and layout",
    message: "{format} does not keep fonts, colours or page layout.",
    level: "note",
  },
  page_styles_lost: {
    label: "Loses the page's styles",
    message: "Text, tables and pictures were kept, but not the web page's styles. PDF keeps its look.",
    level: "note",
  },
  book_styles_lost: {
    label: "Loses the book's styles",
    message: "Text, notes, tables and pictures were kept, but not the book's fonts and colours. PDF keeps its look.",
    level: "note",
  },
  page_tables_only: { label: "Tables only", message: "Only the text in the page's tables was kept.", level: "note" },
  illustrations_lost: { label: "Loses pictures", message: "{format} cannot hold pictures, so they were left out." },
  linked_pictures_lost: {
    label: "Loses linked pictures",
    message: "Pictures that the file only links to were not fetched, and are missing.",
  },
  included_files_lost: {
    label: "Loses included files",
    message: "Other files that this one includes are missing from the result. Put their text into it, then retry.",
  },
  charts_lost: { label: "Loses charts", message: "Charts were left out." },
  equations_lost: { label: "Loses equations", message: "Equations were left out. EPUB and PDF keep them." },
  objects_lost: {
    label: "Loses embedded objects",
    message: "Embedded objects, such as spreadsheets and diagrams, were left out.",
  },
  macros_lost: { label: "Loses macros", message: "Macros were not run and are not in the result." },
  scripts_not_run: {
    label: "Runs no scripts",
    message: "The page's scripts were not run, so what they draw is missing.",
  },
  comments_lost: { label: "Loses comments", message: "Comments were left out." },
  changes_accepted: {
    label: "Accepts tracked changes",
    message: "Tracked changes were accepted: the result has the final text only.",
  },
  headers_lost: { label: "Loses headers and footers", message: "Page headers and footers were left out." },
  document_unprotected: { label: "Removes the password", message: "The result opens without a password." },
} satisfies WarningDeclarations;
