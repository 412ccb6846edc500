import { type RefObject, useEffect, useRef, useState } from "react";

export interface Disclosure {
  /** For the element around the button and its panel. */
  root: RefObject<HTMLDivElement | null>;
  open: boolean;
  setOpen(open: boolean): void;
}

/** A panel that closes on a press or focus outside it, and on Escape, which returns the focus to its button. */
export function useDisclosure(): Disclosure {
  const root = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);

  useEffect(() => {
    if (!open) return;
    const listening = new AbortController();
    const closeIfOutside = (event: Event): void => {
      if (root.current && !event.composedPath().includes(root.current)) setOpen(false);
    };
    const closeOnEscape = ({ key }: KeyboardEvent): void => {
      if (key !== "Escape") return;
      setOpen(false);
      root.current?.querySelector("button")?.focus();
    };
    document.addEventListener("pointerdown", closeIfOutside, { signal: listening.signal });
    document.addEventListener("focusin", closeIfOutside, { signal: listening.signal });
    document.addEventListener("keydown", closeOnEscape, { signal: listening.signal });
    return () => listening.abort();
  }, [open]);

  return { root, open, setOpen };
}
