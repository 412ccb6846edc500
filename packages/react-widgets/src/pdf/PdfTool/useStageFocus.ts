import { type RefObject, useEffect, useRef } from "react";

export type Stage = "empty" | "opening" | "editing" | "busy" | "done";

const TARGETS: Record<Stage, string> = {
  empty: ".fw-drop-button",
  opening: ".fw-drop-button",
  editing: ".fw-outcome .fw-password input, .fw-start",
  busy: ".fw-outcome",
  done: ".fw-outcome [data-save]",
};

/**
 * Each stage hides or disables the control that led to it, so this moves the focus on. The returned ref goes on any
 * element of the widget's card.
 */
export function useStageFocus(stage: Stage): RefObject<HTMLParagraphElement | null> {
  const anchor = useRef<HTMLParagraphElement>(null);
  const before = useRef(stage);
  const wasUsed = useRef(false);

  useEffect(() => {
    const card = anchor.current?.closest(".fw-tool");
    const note = (event: Event): void => {
      wasUsed.current = Boolean(card && event.composedPath().includes(card));
    };
    const listening = new AbortController();
    for (const type of ["pointerdown", "focusin"])
      addEventListener(type, note, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);

  useEffect(() => {
    const from = before.current;
    before.current = stage;
    const card = anchor.current?.closest(".fw-tool");
    // Do not take the focus from a user who has moved to something else.
    if (!card || from === stage || !wasUsed.current) return;
    const isFirstView = stage === "editing" && (from === "opening" || from === "empty");
    const active = (card.getRootNode() as Document).activeElement;
    if (isFirstView && card.contains(active)) return;
    card.querySelector<HTMLElement>(isFirstView ? ".fw-pdf-editor" : TARGETS[stage])?.focus({ preventScroll: true });
    if (stage === "done") card.scrollIntoView({ block: "nearest" });
  }, [stage]);

  return anchor;
}
