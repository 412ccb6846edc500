import type { WarningDeclarations } from "./declaration.ts";

/** Warnings for spreadsheets, slides and delimited text. */
export const OFFICE_WARNINGS = {
  formulas_lost: { label: "Loses formulas", message: "Formulas were replaced by their values." },
  formula_like_text: {
    label: "Text may run as a formula",
    message:
      "Some cells begin with =, +, - or @. They are unchanged, but a spreadsheet program may run them as formulas. XLSX keeps them as text.",
  },
  formula_text_escaped: {
    label: "Marks text with an apostrophe",
    message:
      "Text that begins with =, +, - or @ got an apostrophe in front, so that a spreadsheet does not run it as a formula. For a program, set keep_formula_text.",
    visitorText:
      "Text that begins with =, +, - or @ got an apostrophe in front, so that a spreadsheet does not run it as a formula. For a program, turn on “{option}”.",
  },
  formulas_replaced: {
    label: "Loses some formulas",
    message:
      "Formulas that could not be carried over were replaced by their saved values: {count} in all, the first in {cell}.",
  },
  columns_ambiguous: {
    label: "Leaves unclear columns as text",
    message:
      "These columns stay text, since a value such as {example} can be read in two ways: {columns}. Set the locale option, such as en-US or de-DE, to settle it.",
    visitorText:
      "These columns stay text, since a value such as {example} can be read in two ways: {columns}. Set “Locale” in the options, such as en-US or de-DE, to settle it.",
  },
  outer_fields_lost: {
    label: "Records only",
    message: "These fields stand outside the records and were left out: {parts}. XLSX keeps them on a second sheet.",
  },
  title_rows_lost: {
    label: "Leaves out title rows",
    message: "These rows stand above the header and were left out: {parts}.",
  },
  fonts_replaced: {
    label: "Replaces fonts",
    message: "These fonts are not installed and were replaced, so lines and pages may break elsewhere: {fonts}.",
  },
  sheets_split: {
    label: "One file a sheet",
    message: "{format} holds one sheet, so each sheet with content became a file of its own.",
  },
  hidden_sheets_lost: { label: "Leaves out hidden sheets", message: "Hidden sheets were left out." },
  hidden_cells_lost: {
    label: "Leaves out hidden cells",
    message: "Hidden and filtered rows, columns and cells were left out. To keep them, set keep_hidden_cells.",
    visitorText: "Hidden and filtered rows, columns and cells were left out. To keep them, turn on “{option}”.",
  },
  print_area_only: {
    label: "Print areas only",
    message: "Cells outside the print areas that the workbook sets were left out.",
  },
  hidden_slides_lost: { label: "Leaves out hidden slides", message: "Hidden slides were left out." },
  speaker_notes_lost: { label: "Loses speaker notes", message: "Speaker notes were left out." },
  speaker_notes_shown: {
    label: "Shows speaker notes",
    message: "The speaker notes follow each slide. Read them before you send the result on.",
  },
  slide_effects_lost: {
    label: "Loses animations",
    message: "Animations, sound and video do not play in {format}.",
  },
  encoding_guessed: {
    label: "Guesses the encoding",
    message:
      "The file does not name its encoding, and was read as {encoding}. If letters look wrong, set the encoding.",
  },
  office_resolution_lowered: {
    label: "Lowers the resolution",
    message: "Pictures were scaled down to {dpi} dpi at the size they are shown. Keep the original to enlarge them.",
  },
  office_signature_lost: {
    label: "Breaks the digital signature",
    message: "The document was changed, so its digital signature is no longer valid.",
  },
} satisfies WarningDeclarations;
