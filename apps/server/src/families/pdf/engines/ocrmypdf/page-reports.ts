import type { Warning } from "@filewright/protocol";
import { warning } from "@filewright/protocol/catalogue";
import { listPages } from "@filewright/protocol/rules/page-range";
import { byTwoLetterCode, nameOfLanguage } from "./languages.ts";

/** What `page_reader.py` prints for each page. */
export interface PageReport {
  page: number;
  /** The page seems to have text, but Tesseract doubts much of it. */
  isUncertain: boolean;
  /** The two-letter code of the page's language, if it was read in another one. */
  otherLanguage: string | null;
}

export function warningsFor(reports: PageReport[], installed: string[]): Warning[] {
  const available = byTwoLetterCode(installed);
  const languages = [...new Set(reports.flatMap(({ otherLanguage }) => otherLanguage ?? []))].sort();
  const pages = reports
    .flatMap(({ page, isUncertain, otherLanguage }) => (isUncertain && !otherLanguage ? page : []))
    .sort((a, b) => a - b);
  return [
    ...languages.map((code) =>
      warning(code in available ? "ocr_wrong_language" : "ocr_language_missing", { language: nameOfLanguage(code) }),
    ),
    ...(pages.length > 0 ? [warning("ocr_uncertain", { pages: listPages(pages) })] : []),
  ];
}
