import { type HTMLAttributes, type ReactElement, type RefCallback, type RefObject, useContext, useRef } from "react";
import { useBeforePaint } from "../../hooks/useBeforePaint.ts";
import { directionOf } from "../../locales/index.ts";
import { SettingsContext, type Theme } from "../../provider/context.ts";
import { classes } from "../classes.ts";
import { followPage } from "./followPage.ts";

interface RootAttributes<Own> {
  ref: RefCallback<Own>;
  className: string;
  "data-fw-theme": Theme | undefined;
  dir: "ltr" | "rtl";
  lang: string;
}

/**
 * The attributes of a widget's outermost element: the class that scopes the styles, the theme and the language.
 * They include a `ref`, so pass the element's own as `ownRef`.
 */
export function useRootProps<Own extends HTMLElement>(
  name?: string,
  className?: string,
  ownRef?: RefCallback<Own> | RefObject<Own | null>,
): RootAttributes<Own> {
  const { theme, locale } = useContext(SettingsContext);
  const root = useRef<Own | null>(null);
  useBeforePaint(() => (theme === "page" && root.current ? followPage(root.current) : undefined), [theme]);
  return {
    ref(element) {
      root.current = element;
      if (typeof ownRef === "function") ownRef(element);
      else if (ownRef) ownRef.current = element;
    },
    className: classes(name, className, "fw"),
    "data-fw-theme": theme === "inherit" ? undefined : theme,
    dir: directionOf(locale),
    lang: locale,
  };
}

/** A `<div>` in the provider's theme and language, for widgets of your own. */
export function Root({ className, ...rest }: HTMLAttributes<HTMLDivElement>): ReactElement {
  return <div {...useRootProps(className)} {...rest} />;
}
