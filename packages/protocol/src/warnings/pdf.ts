import type { WarningDeclarations } from "./declaration.ts";

export const PDF_WARNINGS = {
  scan_needs_ocr: {
    label: "Scanned text needs OCR",
    message: "Scanned pages hold pictures of text, which cannot be edited or searched. Run OCR on the file first.",
  },
  text_recognised: {
    label: "Text is recognised from a picture",
    message: "The text was recognised from a scan or photo. Check its names and numbers.",
    level: "note",
  },
  ocr_found_no_text: {
    label: "Finds no text",
    message: "No text was recognised. Check the chosen languages, or try a sharper scan.",
  },
  ocr_uncertain: {
    label: "Some text is hard to read",
    message:
      "Text on these pages was hard to read, and may be wrong or missing: {pages}. It may be blurred or handwritten.",
  },
  ocr_wrong_language: {
    label: "The language does not fit",
    message: "The text seems to be in {language}, so letters may be wrong. Choose that language, or choose none.",
  },
  ocr_language_missing: {
    label: "The language is not installed",
    message: "The text seems to be in {language}, which this server cannot recognise, so it may be wrong or missing.",
  },
  pdf_text_as_picture: {
    label: "Text is no longer selectable",
    message: "The text is now part of a picture, so it cannot be selected or searched.",
    level: "note",
  },
  pdf_layout_rebuilt: {
    label: "Layout may shift",
    message: "Paragraphs and tables were rebuilt from the look of the pages, so the layout may differ.",
    level: "note",
  },
  pdf_pictures_dropped: {
    label: "Loses pictures",
    message: "This format holds only the text; pictures were left out.",
  },
  pdf_letters_unknown: {
    label: "Some letters are unknown",
    message: "The PDF draws some letters without saying which they are. They appear as “�”.",
  },
  pdf_no_tables: {
    label: "Finds no table",
    message: "No table was found, so each line of text became a row.",
  },
  pdf_figures_left_out: {
    label: "Loses figures outside tables",
    message: "Figures outside the tables were left out on these pages: {pages}. Convert to XLSX to keep them.",
  },
  pdf_form_flattened: {
    label: "Form can no longer be filled",
    message: "The form's entries were kept, but its fields can no longer be filled in.",
  },
  pdf_form_logic_lost: {
    label: "Loses the form's logic",
    message: "Parts of the form were left out or renamed, so its calculations and checks may no longer work.",
  },
  pdf_attachments_dropped: { label: "Loses attached files", message: "Files attached to the PDF were left out." },
  pdf_signature_lost: {
    label: "Loses the digital signature",
    message: "A digital signature holds only for the original file. The result is not signed.",
  },
  pdf_tags_lost: {
    label: "Loses accessibility tags",
    message: "The tags that give screen readers the headings, reading order and picture descriptions were left out.",
  },
  pdf_links_removed: {
    label: "Loses links to other pages",
    message: "Links to pages that are no longer in the same file were removed: {links}.",
  },
  pdfa_lost: {
    label: "Is no longer PDF/A",
    message: "The result is not PDF/A, which allows no password and no pages of another standard or colour profile.",
  },
  pdf_protection_removed: {
    label: "Removes the protection",
    message: "The result has no password and no restrictions.",
  },
  pdf_protection_shared: {
    label: "Takes one file's protection",
    message: "The whole result has the password and restrictions of “{name}”.",
  },
  comic_extras_dropped: {
    label: "Keeps only the pages",
    message: "Files in the comic that are not pages were left out.",
  },
  pdf_press_profile_lost: {
    label: "Loses the press's colour profile",
    message: "The colour profile of a printing press was left out. Send the original to a print shop.",
  },
  pdf_resolution_lowered: {
    label: "Lowers the resolution",
    message: "Pictures were scaled down, to as little as {dpi} dpi. Keep the original for printing.",
  },
} satisfies WarningDeclarations;
