import type { PageSize } from "@filewright/sdk";

/** Around and between pages, in CSS pixels. */
export const GAP = 12;

export interface PageBox extends PageSize {
  top: number;
}

/**
 * Stacks the pages. The usual page gets `width`, a smaller one keeps its proportion to that, and a wider one is fitted
 * in, so that one poster does not shrink a whole report.
 */
export function layOut(pages: PageSize[], width: number): { boxes: PageBox[]; height: number } {
  const usual = pages.map((page) => page.width).sort((a, b) => a - b)[(pages.length - 1) >> 1] ?? 1;
  let top = GAP;
  const boxes = pages.map((page) => {
    const scale = width / Math.max(page.width, usual);
    const side = (length: number): number => Math.max(1, Math.round(length * scale));
    const box = { top, width: side(page.width), height: side(page.height) };
    top += box.height + GAP;
    return box;
  });
  return { boxes, height: top };
}

/** The index of the last page that starts at or above `offset`, or 0. */
export function indexAt(boxes: PageBox[], offset: number): number {
  return Math.max(
    0,
    boxes.findLastIndex(({ top }) => top <= offset),
  );
}
