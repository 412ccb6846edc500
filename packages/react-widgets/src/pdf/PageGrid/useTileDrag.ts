import { type PointerEvent, type RefObject, useEffect, useRef, useState } from "react";
import { useLatest } from "../../hooks/useLatest.ts";
import { followPointer } from "../followPointer.ts";

/** A tile that is being dragged. Places are in pixels from the top left of all the tiles. */
export interface TileDrag {
  index: number;
  x: number;
  y: number;
}

interface TileDragging {
  drag?: TileDrag;
  press(event: PointerEvent, index: number): void;
  /** Whether the click that has just come was the end of a drag. */
  hasDragged(): boolean;
}

/** A finger that rests this long picks a tile up. One that moves sooner scrolls. */
const HOLD_MS = 300;
const HOLD_TOLERANCE = 10;
/** Within this many pixels of the top or bottom, a drag scrolls. */
const EDGE = 56;

/** Negative to scroll up. The sticky footer may cover the end of the element. */
function scrollSpeed(element: HTMLElement, clientY: number): number {
  const { top, bottom } = element.getBoundingClientRect();
  const footer = element.closest(".fw-tool")?.querySelector(".fw-dock")?.getBoundingClientRect().top ?? innerHeight;
  const past = Math.max(clientY + EDGE - Math.min(bottom, footer), 0) + Math.min(clientY - EDGE - Math.max(top, 0), 0);
  return (past * Math.min(Math.abs(past), 3 * EDGE)) / (4 * EDGE);
}

/** Dragging by mouse, and by a finger that holds a tile first. */
export function useTileDrag(scroller: RefObject<HTMLElement | null>, onDrop: (drag: TileDrag) => void): TileDragging {
  const [drag, setDrag] = useState<TileDrag>();
  const phase = useRef<"none" | "dragging" | "dropped">("none");
  const latest = useLatest(onDrop);

  useEffect(() => {
    const listening = new AbortController();
    // `touch-action` cannot change during a touch, and a listener that is added during one cannot stop the scrolling.
    for (const type of ["touchmove", "contextmenu"]) {
      scroller.current?.addEventListener(type, (event) => phase.current === "dragging" && event.preventDefault(), {
        passive: false,
        signal: listening.signal,
      });
    }
    return () => listening.abort();
  }, [scroller]);

  function press(event: PointerEvent, index: number): void {
    const element = scroller.current;
    if (!element || event.button || !event.isPrimary) return;
    const { clientX, clientY, pointerType } = event;
    let pointer = { clientX, clientY };
    let frame = 0;
    phase.current = "none";

    const now = (): TileDrag => {
      const { left, top } = (element.firstElementChild ?? element).getBoundingClientRect();
      return { index, x: pointer.clientX - left, y: pointer.clientY - top };
    };
    const follow = (): void => {
      phase.current = "dragging";
      const speed = scrollSpeed(element, pointer.clientY);
      // A tile that is merely held near an edge must not run away.
      if (pointer.clientY !== clientY) element.scrollTop += speed;
      const next = now();
      setDrag((before) => (before?.x === next.x && before.y === next.y ? before : next));
      frame = requestAnimationFrame(follow);
    };
    const hold = pointerType === "mouse" ? undefined : setTimeout(follow, HOLD_MS);

    followPointer(event, {
      onMove(moved) {
        pointer = moved;
        if (frame) return;
        if (!hold) follow();
        else if (Math.hypot(moved.clientX - clientX, moved.clientY - clientY) > HOLD_TOLERANCE) clearTimeout(hold);
      },
      onEnd(release) {
        clearTimeout(hold);
        if (!frame) return;
        cancelAnimationFrame(frame);
        phase.current = "dropped";
        setDrag(undefined);
        if (release) latest.current(now());
      },
    });
  }

  return { drag, press, hasDragged: () => phase.current === "dropped" };
}
