/** Tesseract's codes that are not language tags. */
const TAGS: Record<string, string> = { chi_sim: "zh-Hans", chi_tra: "zh-Hant" };

/** The server names the OCR languages in English. */
export function languageName(code: string, locale: string): string | undefined {
  const tag = TAGS[code] ?? code;
  if (locale.startsWith("en") || !/^[a-z]{2,3}(-\w+)?$/.test(tag)) return undefined;
  return new Intl.DisplayNames(locale, { type: "language", fallback: "none" }).of(tag);
}
