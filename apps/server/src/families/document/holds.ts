import type { Facts } from "../facts.ts";
import type { Feature } from "./facts.ts";
import { WORD_PACKAGES, WRITER_FILES } from "./formats.ts";

export function holds(facts: Facts, feature: Feature): boolean {
  return facts.family === "document" && facts.has.includes(feature);
}

/** LibreOffice's HTML loses forms, text boxes and clause numbers. Files that may have them go by way of a DOCX. */
export function reachesHtmlDirectly(facts: Facts): boolean {
  if (WORD_PACKAGES.includes(facts.format) || !WRITER_FILES.includes(facts.format)) return true;
  return !["doc", "dot"].includes(facts.format) && !holds(facts, "complex_markup") && !holds(facts, "numbered_headings");
}
