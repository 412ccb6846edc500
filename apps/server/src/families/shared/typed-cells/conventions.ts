import { ServiceError } from "../../../errors.ts";

interface Conventions {
  decimal_mark?: string;
  date_order?: string;
}

function knownLocale(locale: string): string {
  const [known] = Intl.NumberFormat.supportedLocalesOf(locale.replaceAll("_", "-"));
  if (!known) {
    const message = `The locale “${locale}” is unknown. Give a language and a country, such as en-GB or de-DE.`;
    throw new ServiceError("invalid_request", message, { option: "locale" });
  }
  return known;
}

/** How a locale writes numbers and dates. */
export function conventionsOf(locale: string | undefined): Conventions {
  if (!locale) return {};
  const known = knownLocale(locale);
  const number = new Intl.NumberFormat(known, { numberingSystem: "latn" }).formatToParts(1.5);
  const date = new Intl.DateTimeFormat(known, { calendar: "gregory" }).formatToParts(0);
  return {
    decimal_mark: number.some(({ value }) => value === ",") ? "," : ".",
    date_order: date.flatMap(({ type }) => (["day", "month", "year"].includes(type) ? type[0] : [])).join(""),
  };
}

/** The number format in which a spreadsheet of this locale shows its short date, such as `DD"."MM"."YYYY`. */
export function shortDateFormat(locale: string): string {
  const format = new Intl.DateTimeFormat(knownLocale(locale), {
    calendar: "gregory",
    numberingSystem: "latn",
    dateStyle: "short",
  });
  const letters: Record<string, string> = { day: "D", month: "M" };
  const parts = format.formatToParts(new Date(2001, 1, 3));
  return parts
    .map(({ type, value }) => (type === "year" ? "YYYY" : (letters[type]?.repeat(value.length) ?? `"${value}"`)))
    .join("");
}
