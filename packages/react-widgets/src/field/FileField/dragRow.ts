import type { PointerEvent } from "react";

/**
 * Lets a mouse or a finger drag a row by its thumbnail or its grip. `onDrop` gets the row's new index. Pointer events
 * are used, since the browser's own dragging does not work with touch everywhere.
 */
export function dragRow(start: PointerEvent<HTMLElement>, onDrop: (index: number) => void): void {
  const { currentTarget: row, clientY: from, pageY, pointerId } = start;
  if (start.button || !(start.target as Element).closest(".fw-thumbnail, .fw-grip")) return;
  if (row.querySelector("button:disabled")) return;
  const rows = [...(row.parentElement?.children ?? [])] as HTMLElement[];
  const boxes = rows.map((one) => one.getBoundingClientRect());
  const own = rows.indexOf(row);
  const height = boxes[own]?.height ?? 0;
  const dragging = new AbortController();
  let index = own;

  function move(event: globalThis.PointerEvent): void {
    const distance = event.pageY - pageY;
    index = Math.max(
      0,
      boxes.findLastIndex(({ top }) => top <= from + distance),
    );
    for (const [position, other] of rows.entries()) {
      const isPassed = position >= Math.min(own, index) && position <= Math.max(own, index);
      other.style.translate = `0 ${other === row ? distance : isPassed ? Math.sign(own - index) * height : 0}px`;
    }
  }

  function end({ type }: Event): void {
    dragging.abort();
    delete row.dataset.dragged;
    for (const one of rows) one.style.translate = "";
    if (type === "pointerup" && index !== own) onDrop(index);
  }

  start.preventDefault();
  row.setPointerCapture(pointerId);
  row.dataset.dragged = "";
  row.addEventListener("pointermove", move, dragging);
  for (const type of ["pointerup", "pointercancel"]) row.addEventListener(type, end, dragging);
}
