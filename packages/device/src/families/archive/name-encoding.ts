/** The encoding that the format prescribes for a name without the UTF-8 flag. */
export const DOS_ENCODING = "cp437";

/** Windows writes a ZIP's names in the code page of its own language, which is listed here by its script. */
const CODE_PAGES: Record<string, string> = {
  Jpan: "shift_jis",
  Hans: "gbk",
  Hant: "big5",
  Kore: "euc-kr",
  Cyrl: "ibm866",
  Thai: "windows-874",
};

/** Takes old names to be in the code page of the visitor's language, as their own system's unzipper does. */
export function likelyEncoding(rawNames: Uint8Array[], language: string): string {
  try {
    const encoding = CODE_PAGES[new Intl.Locale(language).maximize().script ?? ""] ?? DOS_ENCODING;
    const decoder = new TextDecoder(encoding, { fatal: true });
    for (const name of rawNames) decoder.decode(name);
    return encoding;
  } catch {
    return DOS_ENCODING;
  }
}
