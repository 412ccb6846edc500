import type { Warning } from "@filewright/protocol";
import { type Format, formatOf, type WarningCode, warning } from "@filewright/protocol/catalogue";
import type { Facts } from "../facts.ts";
import type { DocumentFacts, Feature } from "./facts.ts";
import {
  DELIMITED,
  LIGHT_MARKUP,
  OPENDOCUMENT,
  PICTURELESS,
  PRESENTATIONS,
  WORKBOOKS,
  WRITER_FILES,
} from "./formats.ts";

const OFFICE_FILES = [...WRITER_FILES, ...WORKBOOKS, ...PRESENTATIONS];
const UNSTYLED = [...PICTURELESS, ...LIGHT_MARKUP, "docbook", "jats", "ipynb"];

const isOffice = ({ id }: Format): boolean => OFFICE_FILES.includes(id);
const isPrinted = ({ id }: Format): boolean => id === "pdf";
const isUnstyled = ({ id }: Format): boolean => UNSTYLED.includes(id);
const reflows = (target: Format): boolean => isUnstyled(target) || target.kind === "ebook";

const LOSSES: [Feature, WarningCode, isLostIn: (target: Format, source: Format) => boolean][] = [
  ["pictures", "illustrations_lost", ({ id }) => PICTURELESS.includes(id)],
  ["linked_pictures", "linked_pictures_lost", (target) => !isUnstyled(target) && target.id !== "html"],
  ["objects", "objects_lost", reflows],
  ["charts", "charts_lost", reflows],
  ["macros", "macros_lost", (target, source) => ![target, source].every(({ id }) => OPENDOCUMENT.includes(id))],
  ["comments", "comments_lost", (target) => !isOffice(target)],
  ["changes", "changes_accepted", (target) => reflows(target) || isPrinted(target) || target.id === "html"],
  // Every spreadsheet has a default header, which nobody misses.
  ["headers", "headers_lost", (target, source) => source.kind === "text" && reflows(target)],
  ["formulas", "formulas_lost", ({ id }) => DELIMITED.includes(id) || id === "html"],
  ["hidden_sheets", "hidden_sheets_lost", (target) => isPrinted(target) || ["html", ...DELIMITED].includes(target.id)],
  ["print_areas", "print_area_only", isPrinted],
  ["hidden_slides", "hidden_slides_lost", isPrinted],
  ["speaker_notes", "speaker_notes_lost", isPrinted],
  ["effects", "slide_effects_lost", isPrinted],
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

/** For routes to declare, since they are asked about the upload and not about a file on the way. */
export function stylingLosses({ format }: Facts, target: Format): Warning[] {
  const source = formatOf(format);
  const isLost = isUnstyled(target) && !isUnstyled(source) && source.kind !== "sheet";
  return isLost ? [warning("styling_lost", { format: target.id.toUpperCase() })] : [];
}
