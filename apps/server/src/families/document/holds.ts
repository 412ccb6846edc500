import type { Format } from "@filewright/protocol/catalogue";
import type { Facts } from "../facts.ts";
import type { Feature } from "./facts.ts";
import { OPENDOCUMENT, WORD_PACKAGES } from "./formats.ts";

export function holds(facts: Facts, feature: Feature): boolean {
  return facts.family === "document" && facts.has.includes(feature);
}

/**
 * LibreOffice loses forms, text boxes and clause numbers in writing HTML, and the state of forms in RTF and
 * OpenDocument. A file that may have them goes by way of a DOCX, which is rewritten first.
 */
export function convertsDirectly(facts: Facts, { id: target }: Format): boolean {
  const { format } = facts;
  if (WORD_PACKAGES.includes(format) || format === target) return true;
  if (target !== "html") return !holds(facts, "form_fields") || (target !== "rtf" && OPENDOCUMENT.includes(format));
  return !["doc", "dot"].includes(format) && !holds(facts, "complex_markup") && !holds(facts, "numbered_headings");
}
