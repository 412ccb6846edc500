import type { Warning } from "@filewright/protocol";
import { type DocumentContent, type Format, formatOf, type WarningCode, warning } from "@filewright/protocol/catalogue";
import type { Facts } from "../facts.ts";
import type { DocumentFacts, Feature } from "./facts.ts";
import { DELIMITED } from "./formats.ts";

const lacks = ({ cannotStore = [] }: Format, content: DocumentContent): boolean => cannotStore.includes(content);
const isPdf = ({ id }: Format): boolean => id === "pdf";
const reflows = (target: Format): boolean => lacks(target, "styles") || target.kind === "ebook";

const LOSSES: [Feature, WarningCode, isLostIn: (target: Format, source: Format) => boolean][] = [
  ["pictures", "illustrations_lost", (target) => lacks(target, "pictures")],
  ["linked_pictures", "linked_pictures_lost", (target) => !lacks(target, "styles") && target.id !== "html"],
  ["objects", "objects_lost", reflows],
  // A chart on a slide becomes a table of its data.
  ["charts", "charts_lost", (target, source) => reflows(target) && source.kind !== "slides"],
  ["macros", "macros_lost", (target, source) => target.office !== "opendocument" || source.office !== "opendocument"],
  ["comments", "comments_lost", ({ office, kind }) => !office || kind === "vector"],
  ["changes", "changes_accepted", (target) => reflows(target) || isPdf(target) || lacks(target, "tracked_changes")],
  // Every spreadsheet has a default header, so losing it is not worth a warning.
  ["headers", "headers_lost", (target, source) => source.kind === "text" && reflows(target)],
  ["formulas", "formulas_lost", (target) => lacks(target, "formulas")],
  ["hidden_sheets", "hidden_sheets_lost", (target) => isPdf(target) || lacks(target, "hidden_sheets")],
  ["print_areas", "print_area_only", isPdf],
  ["hidden_slides", "hidden_slides_lost", (target) => isPdf(target) || reflows(target)],
  ["speaker_notes", "speaker_notes_lost", isPdf],
  ["speaker_notes", "speaker_notes_shown", ({ id }) => id === "md" || id === "txt"],
  ["effects", "slide_effects_lost", (target) => isPdf(target) || reflows(target)],
];

export function losses(facts: DocumentFacts, target: Format): Warning[] {
  const source = formatOf(facts.format);
  const codes = LOSSES.filter(([feature, , isLostIn]) => facts.has.includes(feature) && isLostIn(target, source)).map(
    ([, code]) => code,
  );
  if (DELIMITED.includes(target.id) && (facts.visible_sheets ?? facts.sheets ?? 1) > 1) codes.push("sheets_split");
  if (facts.encrypted) codes.push("document_unprotected");
  return codes.map((code) => warning(code, { format: target.id.toUpperCase() }));
}

/** Routes declare this loss, because their `losses` get the upload's facts and never an intermediate file's. */
export function stylingLosses({ format }: Facts, target: Format): Warning[] {
  const source = formatOf(format);
  const isLost = lacks(target, "styles") && !lacks(source, "styles") && source.kind !== "sheet";
  return isLost ? [warning("styling_lost", { format: target.id.toUpperCase() })] : [];
}
