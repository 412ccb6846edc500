import { type RefObject, useEffect, useState } from "react";

/** The inner size of a scrolling element. It is 0 until it has been measured, and while the element is hidden. */
export function useViewSize(scroller: RefObject<HTMLElement | null>): { width: number; height: number } {
  const [view, setView] = useState({ width: 0, height: 0 });
  useEffect(() => {
    const element = scroller.current;
    if (!element) return;
    let frame = 0;
    // In the next frame: a new width changes the height, which the browser would report as a loop.
    const observer = new ResizeObserver(() => {
      frame = requestAnimationFrame(() => setView({ width: element.clientWidth, height: element.clientHeight }));
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(frame);
    };
  }, [scroller]);
  return view;
}
