import { type Box, clamp } from "@filewright/sdk";
import type { CSSProperties } from "react";

/** A place on a page, in fractions of it. */
export type PagePoint = Pick<Box, "left" | "top">;

/** A corner as its place in the box: 0 or 1 across, and 0 or 1 down. */
export type Corner = readonly [number, number];

const MIN_SIDE = 0.005;

/** Positions an element of an overlay. */
export function boxStyle({ left, top, width, height }: Box): CSSProperties {
  const percent = (fraction: number): string => `${fraction * 100}%`;
  return {
    position: "absolute",
    left: percent(left),
    top: percent(top),
    width: percent(width),
    height: percent(height),
  };
}

/** Moves a box, as far as the page allows. */
export function moveBox(box: Box, across: number, down: number): Box {
  const [width, height] = [Math.min(box.width, 1), Math.min(box.height, 1)];
  return { left: clamp(box.left + across, 0, 1 - width), top: clamp(box.top + down, 0, 1 - height), width, height };
}

/** A box of this size with its middle at the point, or as near to that as the page allows. */
export function boxAround({ left, top }: PagePoint, width: number, height: number): Box {
  return moveBox({ left, top, width, height }, -width / 2, -height / 2);
}

export function boxBetween(one: PagePoint, other: PagePoint): Box {
  const [left, top] = [Math.min(one.left, other.left), Math.min(one.top, other.top)];
  const [width, height] = [Math.abs(one.left - other.left), Math.abs(one.top - other.top)];
  return moveBox({ left, top, width: Math.max(width, MIN_SIDE), height: Math.max(height, MIN_SIDE) }, 0, 0);
}

/** Moves one corner. The opposite one stays, and the box stays on the page. */
export function resizeBox(box: Box, [x, y]: Corner, across: number, down: number, keepsRatio = false): Box {
  const roomAcross = x ? 1 - box.left : box.left + box.width;
  const roomDown = y ? 1 - box.top : box.top + box.height;
  let width = box.width + (x ? across : -across);
  let height = box.height + (y ? down : -down);
  if (keepsRatio) {
    const wanted = Math.abs(across) >= Math.abs(down) ? width / box.width : height / box.height;
    const least = MIN_SIDE / Math.min(box.width, box.height);
    const scale = clamp(wanted, least, Math.min(roomAcross / box.width, roomDown / box.height));
    [width, height] = [box.width * scale, box.height * scale];
  } else [width, height] = [clamp(width, MIN_SIDE, roomAcross), clamp(height, MIN_SIDE, roomDown)];
  const [left, top] = [x ? box.left : roomAcross - width, y ? box.top : roomDown - height];
  return moveBox({ left, top, width, height }, 0, 0);
}

/** Where a pointer is on the page that `element` lies on. */
export function pointOnPage(element: Element, { clientX, clientY }: { clientX: number; clientY: number }): PagePoint {
  const { left, top, width, height } = (element.closest(".fw-page") ?? element).getBoundingClientRect();
  return { left: clamp((clientX - left) / width, 0, 1), top: clamp((clientY - top) / height, 0, 1) };
}
