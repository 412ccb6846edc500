/** These functions are serialized and run in the page, so they cannot use imports or each other. */

import type { Box, Document, GetComputedStyle, Rule, TextNode } from "../../platform/sandbox/page-types.ts";

declare const document: Document;
declare const getComputedStyle: GetComputedStyle;
declare const NodeFilter: { SHOW_TEXT: number };

/** Chromium measures a paragraph as one line before it wraps it, and drops the text past 33 million pixels. */
export function splitLongParagraphs(maxCharacters: number): void {
  const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
  const texts: TextNode[] = [];
  for (let text = walker.nextNode(); text; text = walker.nextNode()) texts.push(text);
  const lengths = new Map<Box, number>();
  for (let text of texts) {
    let block = text.parentElement;
    if (block.closest("style, script, textarea, title, svg")) continue;
    while (block.parentElement && getComputedStyle(block).display === "inline") block = block.parentElement;
    let before = lengths.get(block) ?? 0;
    for (; before + text.data.length > maxCharacters; before = 0) {
      const head = text.data.slice(0, maxCharacters - before);
      // Split after a line or a word if possible, and never inside a surrogate pair.
      const end =
        head.lastIndexOf("\n") + 1 || head.lastIndexOf(" ") + 1 || head.replace(/[\ud800-\udbff]$/, "").length;
      text = text.splitText(end);
      const divider = document.createElement("span");
      divider.setAttribute("style", "all: unset; display: block");
      text.before(divider);
    }
    lengths.set(block, before + text.data.length);
  }
}

/** The paper `size` from the page's style sheets, and its first length in pixels if it has one. */
export function declaredPaper(): { size: string; width?: number } | undefined {
  const rulesOf = (rule: Rule): Rule[] => [rule, ...[...(rule.cssRules ?? [])].flatMap(rulesOf)];
  const sheets = [...document.styleSheets].flatMap((sheet) => {
    try {
      return rulesOf(sheet);
    } catch {
      // A linked style sheet was not fetched, so its rules cannot be read.
      return [];
    }
  });
  const size = sheets
    .map(({ style }) => style?.getPropertyValue("size"))
    .findLast((value) => value && value !== "auto");
  if (!size) return undefined;
  const [, number, unit = ""] = /^([\d.]+)(\w+)/.exec(size) ?? [];
  const pixels = { px: 1, pt: 96 / 72, pc: 16, in: 96, cm: 96 / 2.54, mm: 96 / 25.4 }[unit];
  return { size, width: pixels && Number(number) * pixels };
}

/** Paper cannot scroll, so this expands scrolling boxes to their full height and wraps long lines. */
export function expandAndWrap(): void {
  const set = (box: Box, styles: Record<string, string>): void => {
    for (const [name, value] of Object.entries(styles)) box.style.setProperty(name, value, "important");
  };
  const root = document.documentElement;
  const [wrapped, lengthened] = [new Set<Box>(), new Set<Box>()];
  // Measure everything before changing anything, because each change forces a new layout.
  for (const box of document.querySelectorAll("body, body *")) {
    const isWide = box.scrollWidth > box.clientWidth + 1;
    if (box.clientWidth < 40 || !(isWide || box.scrollHeight > box.clientHeight + 1)) continue;
    const { overflowX, overflowY } = getComputedStyle(box);
    if (/auto|scroll/.test(overflowY) && box.scrollHeight > box.clientHeight + 1) {
      for (let outer: Box | null = box; outer; outer = outer.parentElement) lengthened.add(outer);
    }
    // Leave text alone that the page clips on purpose, such as with an ellipsis.
    if (!isWide || (/hidden|clip/.test(overflowX) && !box.matches("body, pre"))) continue;
    for (const inner of [box, ...box.querySelectorAll(":not(table, table *)")]) wrapped.add(inner);
  }
  const spacings = [...wrapped].map((box) => [box, getComputedStyle(box)] as const);
  const unwrapped = spacings.filter(
    ([box, { whiteSpace, overflowX }]) =>
      /^(?:pre|nowrap)$/.test(whiteSpace) && !box.closest("table") && (box.matches("pre") || overflowX !== "hidden"),
  );
  const overlong = unwrapped.filter(([box]) => {
    const room = box.parentElement?.closest("pre, p, div, li, body") ?? root;
    return box.scrollWidth > box.clientWidth + 1 || box.offsetWidth > room.clientWidth;
  });
  for (const [box] of overlong) set(box, { "text-wrap-mode": "wrap", "overflow-wrap": "anywhere" });
  for (const box of lengthened) {
    set(box, { height: "auto", "max-height": "none", overflow: "visible", "flex-basis": "auto" });
    if (box.matches("body *") && getComputedStyle(box).position === "fixed") set(box, { position: "static" });
  }
}

/**
 * Narrows each table that is wider than its container, as far as its words allow, and then scales it down. Returns the
 * smallest scale that was used.
 */
export function fitTables(): number {
  const roomIn = (box: Box): number => {
    const { paddingLeft, paddingRight } = getComputedStyle(box);
    return box.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
  };
  const roomFor = (table: Box): number => {
    let room = Number.POSITIVE_INFINITY;
    for (let box = table.parentElement; box; box = box.parentElement) {
      const isLimit = room === Number.POSITIVE_INFINITY || getComputedStyle(box).overflowX !== "visible";
      if (isLimit && box.clientWidth > 0) room = Math.min(room, roomIn(box));
    }
    return room;
  };
  const widthOf = (table: Box): number => Math.max(table.offsetWidth, table.scrollWidth);
  const tables = [...document.querySelectorAll("table:not(table table), [role=table], [role=grid]")];
  for (const table of tables) if (table.matches("[data-fitted]")) table.style.setProperty("zoom", "1", "important");
  // Skip tables in very narrow boxes: they are hidden, and meant for screen readers.
  const wide = tables.filter((table) => roomFor(table) >= 40 && widthOf(table) > roomFor(table) + 1);
  for (const table of wide.filter(({ localName }) => localName === "table")) {
    const narrow = { display: "table", width: "auto", "min-width": "0", "table-layout": "auto" };
    for (const [name, value] of Object.entries(narrow)) table.style.setProperty(name, value, "important");
    for (const cell of table.querySelectorAll("td, th, pre, code")) {
      if (cell.textContent.length > 80) cell.style.setProperty("text-wrap-mode", "wrap", "important");
      if (!/\S{60}/.test(cell.textContent)) continue;
      cell.style.setProperty("overflow-wrap", "anywhere", "important");
      cell.style.setProperty("min-width", "12em", "important");
    }
  }
  const scales = wide.map((table) => Math.min(1, roomFor(table) / widthOf(table)));
  for (const [index, table] of wide.entries()) {
    table.setAttribute("data-fitted", "");
    // Borders and text do not shrink at exactly the same rate, so measure again.
    for (let scale = scales[index] ?? 1, tries = 0; scale < 1 && tries < 4; tries += 1) {
      table.style.setProperty("zoom", `${scale}`, "important");
      const excess = (widthOf(table) * scale) / roomFor(table);
      if (excess <= 1.001) break;
      scale /= excess * 1.01;
    }
  }
  return scales.reduce((least, scale) => Math.min(least, scale), 1);
}

/** Expands the boxes that still scroll sideways, and returns the width of the whole page. */
export function pageWidth(): number {
  const scrolling = [...document.querySelectorAll("body *")].filter(
    (box) =>
      box.clientWidth >= 40 &&
      box.scrollWidth > box.clientWidth + 1 &&
      /auto|scroll/.test(getComputedStyle(box).overflowX),
  );
  for (const box of scrolling) box.style.setProperty("overflow", "visible", "important");
  const { documentElement: root, body } = document;
  // Ignore content that the page clips on purpose, such as a closed menu.
  const isClipped = [root, body ?? root].some((box) => /hidden|clip/.test(getComputedStyle(box).overflowX));
  return isClipped ? root.clientWidth : root.scrollWidth;
}

/** Scales down each short box that overflows its container, such as a diagram, so that the text keeps its size. */
export function fitWideBoxes(maxHeight: number): void {
  const scale = (box: Box, zoom: number): void => {
    const { width, height } = box.getBoundingClientRect();
    if (height > maxHeight || box.matches("body")) return;
    // A width in pixels shrinks with the box, so the layout inside it does not change.
    const styles = { "box-sizing": "border-box", width: `${width}px`, "max-width": "none", zoom: `${zoom}` };
    for (const [name, value] of Object.entries(styles)) box.style.setProperty(name, value, "important");
  };
  const visit = (box: Box): void => {
    const { display, overflowX, paddingLeft, paddingRight } = getComputedStyle(box);
    if (box.clientWidth < 40 || box.scrollWidth <= box.clientWidth + 1 || /hidden|clip/.test(overflowX)) return;
    const { left, right } = box.getBoundingClientRect();
    const room = box.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
    const parts = [...box.children].filter((part) => !/absolute|fixed/.test(getComputedStyle(part).position));
    const outside = parts.filter((part) => {
      const edges = part.getBoundingClientRect();
      return edges.width > 0 && (edges.right > right + 1 || edges.left < left - 1);
    });
    const widthOf = (part: Box): number => Math.max(part.getBoundingClientRect().width, part.scrollWidth);
    const isRow = /flex|grid/.test(display) || outside.some((part) => widthOf(part) <= room);
    if (isRow && outside.length > 0) scale(box, room / box.scrollWidth);
    else {
      for (const part of parts) {
        if (outside.includes(part)) scale(part, room / widthOf(part));
        else visit(part);
      }
    }
  };
  for (const body of document.querySelectorAll("body")) visit(body);
}
