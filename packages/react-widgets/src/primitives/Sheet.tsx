import { type ReactElement, useRef } from "react";
import { useBeforePaint } from "../hooks/useBeforePaint.ts";

const adopted = new WeakMap<Node, Set<string>>();

/**
 * Adds a style sheet to the document or shadow root that it is in, once. An adopted sheet needs no import by the host,
 * and no exception in a content security policy.
 */
export function Sheet({ css }: { css: string }): ReactElement {
  const mark = useRef<HTMLSpanElement>(null);
  useBeforePaint(() => {
    const root = mark.current?.getRootNode() as Document | ShadowRoot | undefined;
    // In an iframe, only a sheet of that frame's window can be adopted.
    const view = mark.current?.ownerDocument.defaultView;
    if (!view || !root?.adoptedStyleSheets || adopted.get(root)?.has(css)) return;
    adopted.set(root, (adopted.get(root) ?? new Set<string>()).add(css));
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(css);
    root.adoptedStyleSheets.push(sheet);
  }, [css]);
  return <span ref={mark} hidden />;
}
