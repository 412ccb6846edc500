import { useContext, useMemo } from "react";
import { SettingsContext } from "../provider/context.ts";
import { type Message, type MessageParams, type Messages, translate } from "./translate.ts";

/** An error or warning from the server or the SDK. */
export interface Coded {
  message: string;
  code?: string;
  params?: MessageParams;
}

export interface Translator<Key> {
  (key: Key, params?: MessageParams): string;
  locale: string;
  /** The translation under an open-ended key, such as an option's, or else the server's English. */
  or(key: string, english: string, params?: MessageParams): string;
  /** Words anything thrown, by its code and reason where they are translated. */
  error(error: unknown): string;
  warning(warning: Coded): string;
  /** A size in decimal units: "1.2 MB". */
  bytes(size: number): string;
}

const UNITS = ["B", "kB", "MB", "GB", "TB"];

/** Gives `t(key, params)` for one table of English strings, in the provider's language and with its overrides. */
export function useStrings<Table extends Messages>(table: Table): Translator<keyof Table & string> {
  const { locale, messages } = useContext(SettingsContext);
  return useMemo(() => {
    const t = (key: string, params?: MessageParams): string =>
      translate(messages[key] ?? table[key] ?? key, locale, params);
    const or = (key: string, english: string, params?: MessageParams): string => {
      const message: Message | undefined = messages[key];
      return message ? translate(message, locale, params) : english;
    };
    const coded = (kind: string, { code, message, params }: Coded): string => {
      const template = messages[`${kind}.${code}.${params?.reason}`] ?? messages[`${kind}.${code}`];
      if (!template) return message;
      const place = or(`place.${params?.unit}`, String(params?.place), params);
      // A code with many causes keeps the server's own sentence as `{detail}`.
      const text = translate(template, locale, { detail: message, ...params, place });
      // Among several inputs, the one at fault must stay named.
      return params?.input === undefined ? text : `${params.name}: ${text}`;
    };
    return Object.assign(t, {
      locale,
      or,
      error: (error: unknown): string =>
        (error as Coded | undefined)?.message ? coded("error", error as Coded) : String(error),
      warning: (warning: Coded): string => coded("warning", warning),
      bytes(size: number): string {
        const rounded = Number(size.toPrecision(3));
        const power = Math.min(Math.floor(Math.log10(rounded || 1) / 3), 4);
        return `${(rounded / 1000 ** power).toLocaleString(locale)} ${UNITS[power]}`;
      },
    });
  }, [table, locale, messages]);
}
