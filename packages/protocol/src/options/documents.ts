import { choices, type OptionDeclarations } from "./descriptor.ts";

export const DOCUMENT_OPTIONS = {
  separator: {
    type: "text",
    label: "Separator",
    help: "One character, or “tab”. Detected when left empty.",
    pattern: String.raw`[^"\r\n]|tab`,
    example: ";",
    input: true,
  },
  locale: {
    type: "text",
    label: "Locale",
    help: "How the file spells numbers and dates, where 1.234 or 03/04/2026 could be read in two ways.",
    pattern: "[A-Za-z]{2,3}(?:[-_][A-Za-z]{4})?(?:[-_](?:[A-Za-z]{2}|[0-9]{3}))?",
    example: "en-GB",
    input: true,
  },
  keep_formula_text: {
    type: "boolean",
    label: "Keep text that looks like a formula unchanged",
    help: "For files that a program reads. A spreadsheet may run such text.",
  },
  keep_hidden_cells: { type: "boolean", label: "Keep hidden rows and columns" },
  pictures: {
    type: "choice",
    label: "Pictures",
    help: "Embedded by default.",
    choices: choices({ embed: "Embed", files: "Separate files", omit: "Leave out" }),
  },
  article: {
    type: "boolean",
    label: "Only the article",
    help: "Leaves out a web page's menus, sidebars and footer.",
  },
  page_marks: { type: "boolean", label: "Mark where each page or slide begins" },
} as const satisfies OptionDeclarations;
