import type { FilewrightClient } from "@filewright/sdk";
import { type AnchorHTMLAttributes, type ComponentType, createContext } from "react";
import type { Message } from "../strings/translate.ts";

/**
 * `page` follows the look of the page behind a widget, `auto` the visitor's system setting, and `inherit` the
 * `data-fw-theme` attribute of an ancestor.
 */
export type Theme = "page" | "dark" | "light" | "auto" | "inherit";

export interface LinkProps extends AnchorHTMLAttributes<HTMLAnchorElement> {
  href: string;
}

export interface AnalyticsEvent {
  name:
    | "dashboard_visit"
    | "file_upload"
    | "button_click"
    | "file_conversion"
    | "file_conversion_success"
    | "file_download"
    | "error"
    | "login"
    | "signup"
    | "logout";
  category?: string;
  /** A format, tool, provider or error code. Never a file name or an e-mail address. */
  label?: string;
}

export type Tone = "info" | "success" | "warning" | "error";

export interface Settings {
  client?: FilewrightClient;
  theme: Theme;
  locale: string;
  messages: Record<string, Message | undefined>;
  Link: ComponentType<LinkProps> | "a";
  /** `replace` leaves no entry in the history. */
  navigate(href: string, options?: { replace?: boolean }): void;
  track(event: AnalyticsEvent): void;
  toast(message: string, tone?: Tone): void;
}

export const DEFAULT_SETTINGS: Settings = {
  theme: "page",
  locale: "en",
  messages: {},
  Link: "a",
  navigate: (href, options) => location[options?.replace ? "replace" : "assign"](href),
  track: () => {},
  toast: () => {},
};

export const SettingsContext = createContext(DEFAULT_SETTINGS);
