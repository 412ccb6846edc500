import type { CommonFacts } from "@filewright/protocol/rules/common-facts";

/** Content that some target cannot store, or that an engine must handle specially. */
export type Feature =
  | "text"
  | "pictures"
  | "linked_pictures"
  | "cropped_metafiles"
  | "imported_rtf"
  | "tables"
  | "text_boxes"
  | "complex_markup"
  | "complex_drawings"
  | "misread_markup"
  | "native_markup"
  | "lists"
  | "form_fields"
  | "numbered_headings"
  | "unusual_prefixes"
  | "crowded_runs"
  | "strict_namespaces"
  | "local_links"
  | "charts"
  | "objects"
  | "equations"
  | "macros"
  | "scripts"
  | "comments"
  | "changes"
  | "headers"
  | "formulas"
  | "stale_values"
  | "raised_cell_text"
  | "cell_fonts"
  | "hidden_sheets"
  | "print_areas"
  | "hidden_slides"
  | "speaker_notes"
  | "effects";

/** `pages` counts visible slides, or the pages of a drawing. Text has no pages until it is laid out. */
export interface DocumentFacts extends CommonFacts {
  family: "document";
  has: Feature[];
  /** The inspector is certain that the file has no text. */
  textless?: boolean;
  sheets?: number;
  visible_sheets?: number;
  /** Stays set once the password is known, unlike `locked`. */
  encrypted?: boolean;
}

/** Accepts the facts of any family. Only a document's have features. */
export function hasFeature(facts: CommonFacts & { has?: Feature[] }, feature: Feature): boolean {
  return facts.has?.includes(feature) ?? false;
}
