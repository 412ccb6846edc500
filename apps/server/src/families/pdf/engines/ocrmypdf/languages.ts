import type { OptionChoice } from "@filewright/protocol";
import { ServiceError } from "../../../../errors.ts";

const languageNames = new Intl.DisplayNames("en", { type: "language" });
const SUBTAGS: Record<string, string> = { sim: "Hans", tra: "Hant", cyrl: "Cyrl", latn: "Latn" };

/** Tesseract's names are ISO 639-2 codes, some with a variant: `chi_sim`, `jpn_vert`. */
export function asChoice(value: string): OptionChoice {
  const [code = "", ...variants] = value.split("_");
  if (!/^[a-z]{3}$/.test(code)) return { value, label: value };
  const script = SUBTAGS[variants[0] ?? ""];
  const name = nameOfLanguage(script ? `${code}-${script}` : code);
  return { value, label: [name, ...variants.slice(script ? 1 : 0)].join(", ") };
}

function twoLetterCodeOf(name: string): string | undefined {
  const code = /^[a-z]{3}(?=_|$)/.exec(name)?.[0];
  return code && new Intl.Locale(code).language;
}

/** The first installed model of each language, such as `{zh: "chi_sim"}`. */
export function byTwoLetterCode(installed: string[]): Record<string, string> {
  return Object.fromEntries(installed.toReversed().map((name) => [twoLetterCodeOf(name) ?? name, name]));
}

export const nameOfLanguage = (code: string): string => languageNames.of(code) ?? code;

/** Tesseract's name for a language that is given by it in any letter case, or by two letters, such as `de`. */
export function installedName(given: string, installed: string[]): string {
  const wanted = given.toLowerCase();
  const name =
    installed.find((one) => one.toLowerCase() === wanted) ?? installed.find((one) => twoLetterCodeOf(one) === wanted);
  if (name) return name;
  const message = `OCR has no language “${given.slice(0, 40)}” here. Choose from ${installed.join(", ")}.`;
  throw new ServiceError("invalid_request", message, { option: "languages" });
}
