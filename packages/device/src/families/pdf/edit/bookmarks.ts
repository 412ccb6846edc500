import type { Chapter } from "@filewright/sdk";
import { type Dictionary, dictionaryAt, indirect, numberAt, PdfString, textAt } from "../syntax/objects.ts";
import type { Copier } from "./copier.ts";
import { addTo, innerTarget, type Source } from "./source.ts";

const TREE_KEYS = ["Parent", "First", "Last", "Next", "Prev", "Count", "SE"];

interface Bookmark {
  item: Dictionary;
  order: number;
  parent?: Bookmark;
  /** Undefined for one that leads to no page of this file. */
  page?: number;
}

interface Copy {
  item: Dictionary;
  isClosed?: boolean;
  children: Copy[];
}

/** In reading order. */
function readBookmarks(source: Source): Bookmark[] {
  const bookmarks = new Map<Dictionary, Bookmark>();
  const waiting: [Dictionary?, Bookmark?][] = [[dictionaryAt(source.root, "Outlines", "First")]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [item, parent] = next;
    if (!item || bookmarks.has(item)) continue;
    const bookmark = { item, order: bookmarks.size, parent, page: source.placeOf(innerTarget(item))?.page };
    bookmarks.set(item, bookmark);
    waiting.push([dictionaryAt(item, "Next"), parent], [dictionaryAt(item, "First"), bookmark]);
  }
  return [...bookmarks.values()];
}

function ancestorsOf({ parent }: Bookmark): Bookmark[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** A bookmark without a page goes with its children, or else with its parent. A broken one is dropped. */
function bookmarksByPage(source: Source): Map<number | undefined, Bookmark[]> {
  const byPage = new Map<number | undefined, Bookmark[]>();
  for (const bookmark of source.index(readBookmarks)) {
    const { page, item } = bookmark;
    if (page === undefined && (item.has("First") || innerTarget(item) !== undefined)) continue;
    addTo(byPage, page ?? ancestorsOf(bookmark).find((ancestor) => ancestor.page !== undefined)?.page, bookmark);
  }
  return byPage;
}

/** A bookmark whose page is left out is replaced by its children. */
function copyBookmarks(copier: Copier): Copy[] {
  const { source, pages } = copier;
  const byPage = source.index(bookmarksByPage);
  const own = [undefined, ...pages.keys()].flatMap((page) => byPage.get(page) ?? []);
  const kept = new Set([...own, ...own.flatMap(ancestorsOf).filter(({ page }) => page === undefined)]);
  const top: Copy[] = [];
  const copies = new Map<Bookmark, Copy>();
  for (const bookmark of [...kept].sort((a, b) => a.order - b.order)) {
    const item = copier.fill(copier.reserve(bookmark.item), bookmark.item, TREE_KEYS);
    const copy = { item, isClosed: (numberAt(bookmark.item, "Count") ?? 0) < 0, children: [] };
    const [parent] = ancestorsOf(bookmark).flatMap((ancestor) => copies.get(ancestor) ?? []);
    (parent?.children ?? top).push(copy);
    copies.set(bookmark, copy);
  }
  if (source.title === undefined) return top;
  const [start] = pages.values();
  return [{ item: indirect({ Title: PdfString.of(source.title), Dest: [start, "Fit"] }), children: top }];
}

/** Returns the number of descendants that show. */
function link({ item: parent, isClosed, children }: Copy): number {
  if (children.length === 0) return 0;
  const items = children.map(({ item }) => item);
  for (const [at, item] of items.entries())
    item
      .set("Parent", parent)
      .set("Prev", items[at - 1])
      .set("Next", items[at + 1]);
  const count = children.reduce((sum, child) => sum + 1 + link(child), 0);
  parent
    .set("First", items[0])
    .set("Last", items.at(-1))
    .set("Count", isClosed ? -count : count);
  return isClosed ? 0 : count;
}

export function writeBookmarks(result: Dictionary, copiers: Copier[]): void {
  const outlines = { item: indirect({ Type: "Outlines" }), children: copiers.flatMap(copyBookmarks) };
  if (link(outlines) > 0) result.set("Outlines", outlines.item);
}

/** Where the parts of a split by bookmarks start. A bookmark that only holds all the others is looked into. */
export function chaptersOf(source: Source): Chapter[] {
  const bookmarks = source.index(readBookmarks);
  let level = bookmarks.filter(({ parent }) => !parent);
  while (level.length === 1 && bookmarks.some(({ parent }) => parent === level[0])) {
    level = bookmarks.filter(({ parent }) => parent === level[0]);
  }
  const titles = new Map<number, string | null>();
  for (const [at, { order, item }] of level.entries()) {
    const start = bookmarks.slice(order, level[at + 1]?.order).find(({ page }) => page !== undefined)?.page;
    if (start !== undefined && !titles.has(start)) titles.set(start, textAt(item, "Title"));
  }
  if (titles.size > 0 && !titles.has(0)) titles.set(0, null);
  return [...titles].map(([index, title]) => ({ page: index + 1, title })).sort((a, b) => a.page - b.page);
}
