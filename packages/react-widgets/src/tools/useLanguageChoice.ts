import { useMemo } from "react";
import { TOOL_STRINGS } from "../strings/tools.ts";
import { useStrings } from "../strings/useStrings.ts";
import type { AdaptOption } from "./useToolSettings.tsx";

const LANGUAGES =
  "af ar az be bg bn bs ca cs cy da de el en es et fa fi fr gl gu he hi hr hu hy id is it ja ka kk kn ko lt lv mk ml mr " +
  "ms ne nl no pa pl pt ro ru sk sl sq sr sv sw ta te th tl tr uk ur vi zh";

/** Turns the `language` option from a code to type into a list of names in the user's language. */
export function useLanguageChoice(preset: unknown): AdaptOption {
  const { locale } = useStrings(TOOL_STRINGS);
  return useMemo(() => {
    const names = new Intl.DisplayNames(locale, { type: "language" });
    const choices = LANGUAGES.split(" ")
      .map((value) => ({ value, label: names.of(value) ?? value }))
      .sort((a, b) => a.label.localeCompare(b.label, locale));
    if (typeof preset === "string" && !choices.some(({ value }) => value === preset)) {
      choices.unshift({ value: preset, label: preset });
    }
    return (option) =>
      option.name === "language" ? { name: option.name, label: option.label, type: "choice", choices } : option;
  }, [locale, preset]);
}
