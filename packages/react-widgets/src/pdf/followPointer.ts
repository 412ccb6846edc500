interface PointerFollower {
  onMove(event: PointerEvent): void;
  /** `event` is the release of a drag. It is absent after a mere click, and if the drag was called off. */
  onEnd(event?: PointerEvent): void;
}

/** A pointer that moves less than this many pixels has only clicked. */
const DRAG_DISTANCE = 4;

/** Follows a pressed pointer until it is released. Escape, a second finger and the browser's own scrolling call it off. */
export function followPointer(
  press: Pick<PointerEvent, "pointerId" | "clientX" | "clientY" | "target">,
  { onMove, onEnd }: PointerFollower,
): void {
  const { pointerId, clientX, clientY } = press;
  const { ownerDocument } = press.target as Element;
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  let isDragging = false;

  function end(event?: PointerEvent): void {
    listening.abort();
    onEnd(isDragging ? event : undefined);
  }

  function move(event: PointerEvent): void {
    if (event.pointerId !== pointerId) return;
    isDragging ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) >= DRAG_DISTANCE;
    if (isDragging) onMove(event);
  }

  ownerDocument.addEventListener("pointermove", move, options);
  ownerDocument.addEventListener("pointerup", (event) => event.pointerId === pointerId && end(event), options);
  ownerDocument.addEventListener("pointerdown", () => end(), options);
  ownerDocument.addEventListener("pointercancel", () => end(), options);
  ownerDocument.addEventListener("keydown", ({ key }) => key === "Escape" && end(), options);
}
