import { clamp } from "@filewright/sdk";
import { type RefObject, useEffect } from "react";
import { useLatest } from "../../hooks/useLatest.ts";

export interface Point {
  x: number;
  y: number;
}

/** One notch of a mouse wheel is about 100, and would zoom too far. */
const MAX_WHEEL_STEP = 25;

/** Reports a pinch, or the wheel with Ctrl, as a factor around a point of the element. The page itself does not zoom. */
export function useZoomGestures(ref: RefObject<HTMLElement | null>, onZoom: (factor: number, at: Point) => void): void {
  const latest = useLatest(onZoom);
  useEffect(() => {
    const element = ref.current;
    if (!element) return;
    let spread = 0;

    const zoom = (event: Event, factor: number, x: number, y: number): void => {
      const { left, top } = element.getBoundingClientRect();
      event.preventDefault();
      latest.current(factor, { x: x - left, y: y - top });
    };

    function pinch(event: TouchEvent): void {
      const [one, other] = Array.from(event.touches);
      const before = event.type === "touchmove" ? spread : 0;
      spread = one && other ? Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) : 0;
      if (!one || !other || !spread || !event.cancelable) return;
      zoom(event, spread / (before || spread), (one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2);
    }

    function wheel(event: WheelEvent): void {
      const step = clamp(event.deltaY, -MAX_WHEEL_STEP, MAX_WHEEL_STEP);
      if (event.ctrlKey) zoom(event, Math.exp(-step / 100), event.clientX, event.clientY);
    }

    const listening = new AbortController();
    const options = { passive: false, signal: listening.signal };
    element.addEventListener("touchstart", pinch, options);
    element.addEventListener("touchmove", pinch, options);
    element.addEventListener("wheel", wheel, options);
    return () => listening.abort();
  }, [ref, latest]);
}
