import { camelCase } from "@filewright/sdk";
import { useContext, useMemo } from "react";
import { SettingsContext } from "../provider/context.ts";
import { CORE_STRINGS } from "./core.ts";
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
  /** Turns any thrown value into a message for a visitor. A message that is meant for developers goes to the console instead. */
  error(error: unknown): string;
  warning(warning: Coded): string;
  /** A size in decimal units: "1.2 MB". */
  bytes(size: number): string;
}

const UNITS = ["B", "kB", "MB", "GB", "TB"];

/** The messages for developers that were hidden from visitors. Each is logged once. */
const logged = new Set<string>();

/** Returns `t(key, params)` for one table of English strings, in the provider's language and with its overrides. */
export function useStrings<Table extends Messages>(table: Table): Translator<keyof Table & string> {
  const { locale, messages } = useContext(SettingsContext);
  return useMemo(() => {
    const t = (key: string, params?: MessageParams): string =>
      translate(messages[key] ?? table[key] ?? key, locale, params);
    const or = (key: string, english: string, params?: MessageParams): string => {
      const message: Message | undefined = messages[key];
      return message ? translate(message, locale, params) : english;
    };
    const coded = (kind: string, { code, message, params = {} }: Coded): string => {
      const key = `${kind}.${code}`;
      const english = (CORE_STRINGS as Messages)[key] ?? params.visitor_text;
      if (english && !logged.has(message)) {
        logged.add(message);
        console.warn(`Filewright: ${message}`);
      }
      const template = messages[`${key}.${params.reason}`] ?? messages[key];
      if (!template && !english) return message;
      const name = camelCase(String(params.option));
      const label = or(`option.${params.tool}.${name}`, or(`option.${name}`, String(params.label ?? params.option)));
      const text = translate(template ?? "{detail}", locale, {
        // A code with many causes keeps the English sentence as `{detail}`.
        detail: String(english ?? message),
        ...params,
        option: params.unit ? `${label} (${params.unit})` : label,
        place: or(`place.${params.unit}`, String(params.place), params),
      });
      // With several inputs, the message must name the one that caused it.
      return params.input === undefined ? text : `${params.name}: ${text}`;
    };
    return Object.assign(t, {
      locale,
      or,
      error(error: unknown): string {
        // This is how a browser reports a script or a request that did not arrive.
        if (error instanceof TypeError) return coded("error", { code: "unreachable", message: error.message });
        return (error as Coded | undefined)?.message ? coded("error", error as Coded) : String(error);
      },
      warning: (warning: Coded): string => coded("warning", warning),
      bytes(size: number): string {
        const rounded = Number(size.toPrecision(3));
        const power = Math.min(Math.floor(Math.log10(rounded || 1) / 3), 4);
        return `${(rounded / 1000 ** power).toLocaleString(locale)} ${UNITS[power]}`;
      },
    });
  }, [table, locale, messages]);
}
