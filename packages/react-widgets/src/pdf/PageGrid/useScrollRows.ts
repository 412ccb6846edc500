import { useEffect, useRef, useState } from "react";
import { PADDING } from "./gridLayout.ts";

interface ScrollRows {
  firstRow: number;
  lastRow: number;
  /** The rows pass too quickly to be seen. */
  isRushing: boolean;
  follow(element: HTMLElement): void;
}

/** Scroll events that are this close belong to one movement. */
const REST_MS = 150;

/** The rows that are in view. It renders only when they change, and not for each pixel. */
export function useScrollRows(rowHeight: number): ScrollRows {
  const [[firstRow, lastRow], setRows] = useState<[number, number]>([0, 0]);
  const [isRushing, setRushing] = useState(false);
  const last = useRef({ top: 0, leaps: 0, timer: 0 });
  useEffect(() => () => clearTimeout(last.current.timer), []);

  function rest(): void {
    last.current.leaps = 0;
    setRushing(false);
  }

  function follow({ scrollTop: top, clientHeight }: HTMLElement): void {
    const rowAt = (offset: number): number => Math.max(Math.floor((offset - PADDING) / rowHeight), 0);
    const [first, end] = [rowAt(top), rowAt(top + clientHeight)];
    if (first !== firstRow || end !== lastRow) setRows([first, end]);
    // One leap is a jump to a page. Several are a fling, or a drag of the scroll bar.
    if (Math.abs(top - last.current.top) > rowHeight / 2) {
      clearTimeout(last.current.timer);
      last.current.timer = window.setTimeout(rest, REST_MS);
      if (++last.current.leaps > 2) setRushing(true);
    }
    last.current.top = top;
  }

  return { firstRow, lastRow, isRushing, follow };
}
