import type { ReactElement } from "react";
import { useAccountWords } from "../wording.ts";

export function Time({ value, dateOnly }: { value: string; dateOnly?: boolean }): ReactElement {
  const { locale } = useAccountWords();
  const date = new Date(value);
  const text = date.toLocaleString(locale, { dateStyle: "medium", timeStyle: dateOnly ? undefined : "short" });
  return <time dateTime={date.toISOString()}>{text}</time>;
}
