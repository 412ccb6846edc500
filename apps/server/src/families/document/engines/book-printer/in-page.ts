/**
 * These functions are sent to the page as text, so each must be self-contained. The page has one `body` for each
 * chapter, and its window has the size of a printed page inside its margins.
 */

import type { Box, Document, GetComputedStyle } from "../../../../platform/sandbox/page-types.ts";

interface BookBox extends Box {
  id: string;
  computedStyleMap(): { get(name: string): unknown };
  getClientRects(): { length: number };
}

/** An element or a text. */
interface BookNode {
  readonly data?: string;
  readonly localName?: string;
  readonly parentElement: BookBox | null;
  before(box: Box): void;
}

declare const document: Omit<Document, "querySelectorAll" | "createElement" | "createTreeWalker"> & {
  querySelectorAll(selector: string): Iterable<BookBox>;
  createElement(name: string): BookBox;
  createTreeWalker(root: Box, shown: number): { currentNode: unknown; nextNode(): BookNode | null };
};
declare const NodeFilter: Record<"SHOW_ELEMENT" | "SHOW_TEXT", number>;
declare const getComputedStyle: GetComputedStyle;
declare const innerWidth: number;
declare const innerHeight: number;

/** Reading apps show a hidden note in a pop-up, but paper has no pop-ups. */
export function revealNotes(): void {
  for (const note of document.querySelectorAll("[data-filewright-note]")) {
    for (let box: Box | null = note; box; box = box.parentElement) {
      const { display, visibility } = getComputedStyle(box);
      if (display === "none")
        box.style.setProperty("display", box.matches("span, a") ? "inline" : "block", "important");
      if (visibility === "hidden") box.style.setProperty("visibility", "visible", "important");
    }
  }
}

export function isVertical(): boolean {
  return (
    getComputedStyle(document.body ?? document.documentElement).getPropertyValue("writing-mode") !== "horizontal-tb"
  );
}

/** The paper has margins already. Those that a book sets for a wide screen would leave only a narrow column. */
export function narrowMargins(): void {
  const most = innerWidth * 0.06;
  const wide = [...document.querySelectorAll("body")].flatMap((body) =>
    ["margin-inline-start", "margin-inline-end", "padding-inline-start", "padding-inline-end"]
      .filter((name) => String(body.computedStyleMap().get(name)) !== "auto")
      .filter((name) => Number.parseFloat(getComputedStyle(body).getPropertyValue(name)) > most * 2)
      .map((name) => ({ body, name })),
  );
  for (const { body, name } of wide) body.style.setProperty(name, `${most}px`, "important");
}

/** Scales down each picture or formula that is larger than a page, whatever size the book gives it. */
export function fitPictures(): void {
  const gutter = Number.parseFloat(getComputedStyle(document.documentElement).paddingLeft);
  const scaled = [...document.querySelectorAll("body :is(img, svg, object, video, math):not(svg *)")].map((box) => {
    const { left, right, width, height } = box.getBoundingClientRect();
    // It leaves room for its own line, and for a heading or a caption that must stay with it.
    const share = box.closest("figure, :is(h1, h2, h3) + *") ? 0.84 : 0.96;
    const { direction } = getComputedStyle(box);
    const isAcross = getComputedStyle(box.closest("body") ?? box).getPropertyValue("writing-mode") === "horizontal-tb";
    const beside = (direction === "rtl" ? right : innerWidth - left) - gutter;
    const room = isAcross ? Math.min(innerWidth - 2 * gutter, Math.max(beside, innerWidth / 2)) : innerWidth * share;
    const across = box.closest("table") ? 1 : (room + 1) / Math.max(width, box.matches("math") ? box.scrollWidth : 0);
    return { box, width, height, scale: Math.min(across, (innerHeight * (isAcross ? share : 1) + 1) / height) };
  });
  for (const { box, width, height, scale } of scaled.filter(({ scale }) => scale < 1)) {
    const size = { width: `${width * scale}px`, height: `${height * scale}px`, "min-width": "0", "min-height": "0" };
    const styles = box.matches("math") ? { zoom: `${scale}` } : { ...size, "box-sizing": "border-box" };
    for (const [name, value] of Object.entries(styles)) box.style.setProperty(name, value, "important");
  }
}

/** Lets each chapter be as long as its content, and keeps what it places on its own pages. */
export function freeChapters(): void {
  const changes: [Box, string, string][] = [];
  for (const box of document.querySelectorAll("body, body *:not(svg *, math *)")) {
    const style = getComputedStyle(box);
    const isFixed = style.position === "fixed";
    // A fixed box would be printed on every page.
    if (isFixed) changes.push([box, "position", "absolute"]);
    if (isFixed || style.position === "absolute") {
      const isPlaced = ["top", "bottom"].some((side) => String(box.computedStyleMap().get(side)) !== "auto");
      const body = box.closest("body");
      if (isPlaced && body) changes.push([body, "position", "relative"], [body, "min-block-size", "96vb"]);
    } else if (box.clientHeight > innerHeight / 2 && box.clientWidth > innerWidth / 2 && !box.matches("img, svg")) {
      // A box with the height of a screen, whose text would run over the next chapter.
      const isAcross = style.getPropertyValue("writing-mode") === "horizontal-tb";
      const excess = isAcross ? box.scrollHeight - box.clientHeight : box.scrollWidth - box.clientWidth;
      if (excess > 1) changes.push([box, "block-size", "auto"], [box, "max-block-size", "none"]);
    }
  }
  for (const [box, name, value] of changes) box.style.setProperty(name, value, "important");
}

/**
 * Chromium records no place for a link's target that is hidden, and an empty one may stay behind on the page before its
 * heading. So an empty box before the next text or picture takes over the id.
 */
export function placeTargets(): void {
  const moves: [target: BookBox, next: BookNode][] = [];
  for (const target of document.querySelectorAll("[data-filewright-target]:not(body)")) {
    const isShown = target.getClientRects().length > 0;
    if (isShown && (target.textContent.trim() || target.matches("img, svg, svg *"))) continue;
    const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    walker.currentNode = target;
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const isContent = node.data?.trim() || /^(?:img|svg|math)$/.test(node.localName ?? "");
      if (!isContent || node.parentElement?.getClientRects().length === 0) continue;
      if (!isShown || node.parentElement !== target.parentElement) moves.push([target, node]);
      break;
    }
  }
  for (const [target, next] of moves) {
    const mark = document.createElement("span");
    mark.setAttribute("style", "all: unset");
    [mark.id, target.id] = [target.id, ""];
    next.before(mark);
  }
}
