import type { FilewrightClient, Where } from "@filewright/sdk";
import { type ComponentType, type ReactElement, type ReactNode, useEffect, useMemo, useState } from "react";
import { useLatest } from "../hooks/useLatest.ts";
import { LOCALE_LOADERS, type Locale, usableLocale } from "../locales/index.ts";
import { Toaster, type ToastMessage } from "../primitives/Toaster/Toaster.tsx";
import type { StringOverrides } from "../strings/keys.ts";
import type { Messages } from "../strings/translate.ts";
import {
  type AnalyticsEvent,
  DEFAULT_SETTINGS,
  type LinkProps,
  type Settings,
  SettingsContext,
  type Theme,
} from "./context.ts";

export interface FilewrightProviderProps {
  /** From `createClient`. Make it once, outside the component. */
  client: FilewrightClient;
  /** Where tools run, if not where the client says. */
  where?: Where;
  /** @default "page" */
  theme?: Theme;
  /** A language tag, such as `de` or `pt-BR`. Its strings load on first use; English is shown until then. */
  locale?: Locale | (string & {});
  /** Your own text for any key. */
  strings?: StringOverrides;
  /** Your router's link. A plain `<a>` by default. */
  Link?: ComponentType<LinkProps>;
  /** Your router's navigation. A page load by default. */
  navigate?: Settings["navigate"];
  /** Nothing is reported anywhere without it. */
  onAnalytics?: (event: AnalyticsEvent) => void;
  children?: ReactNode;
}

let lastToastId = 0;

/** Gives the widgets inside it their server, look and language. It adds no element to the page. */
export function FilewrightProvider(props: FilewrightProviderProps): ReactElement {
  const { where, theme = "page", strings, Link = "a", children } = props;
  const client = where ? props.client.at(where) : props.client;
  const locale = usableLocale(props.locale);
  const language = locale.replace(/-.*/, "");
  const latest = useLatest(props);
  const [loaded, setLoaded] = useState<Record<string, Messages>>({});
  const [toasts, setToasts] = useState<ToastMessage[]>([]);

  useEffect(() => {
    LOCALE_LOADERS[language]?.().then(
      ({ messages }) => setLoaded((known) => ({ ...known, [language]: messages })),
      console.error,
    );
  }, [language]);

  const actions = useMemo<Pick<Settings, "navigate" | "track" | "toast">>(
    () => ({
      navigate: (...where) => (latest.current.navigate ?? DEFAULT_SETTINGS.navigate)(...where),
      track: (event) => latest.current.onAnalytics?.(event),
      toast(message, tone = "info") {
        const id = ++lastToastId;
        setToasts((shown) => [{ id, message, tone }, ...shown]);
      },
    }),
    [latest],
  );
  const settings = useMemo<Settings>(
    () => ({ client, theme, locale, Link, messages: { ...loaded[language], ...strings }, ...actions }),
    [client, theme, locale, Link, loaded, language, strings, actions],
  );

  return (
    <SettingsContext.Provider value={settings}>
      {children}
      {toasts.length > 0 && (
        <Toaster toasts={toasts} onClose={(id) => setToasts((shown) => shown.filter((toast) => toast.id !== id))} />
      )}
    </SettingsContext.Provider>
  );
}
