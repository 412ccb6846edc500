import { damagedFile } from "@filewright/protocol/rules/errors";
import type { PageSize } from "@filewright/sdk";
import { Dictionary, entry, isDictionary, itemsAt, numberAt, Stream, type Value } from "./syntax/objects.ts";

const INHERITED_KEYS = ["Resources", "MediaBox", "CropBox", "Rotate"];
const LETTER: Box = [0, 0, 612, 792];

type Box = [left: number, bottom: number, right: number, top: number];

/** The pages in order, each with the entries that it inherits. Throws if one is missing. */
export function listPages(root: Dictionary): Dictionary[] {
  const pages: Dictionary[] = [];
  const seen = new Set<Value>();
  const waiting: [node: Value, parent?: Dictionary, place?: number][] = [[root.get("Pages")]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [node, parent, place = 0] = next;
    if (!isDictionary(node) || (seen.has(node) && node.has("Kids"))) throw damagedFile("PDF");
    // Some programs repeat a page by listing it twice.
    const own = seen.has(node)
      ? node.keys().reduce((twin, key) => twin.set(key, node.get(key)), new Dictionary())
      : node;
    itemsAt(parent, "Kids")[place] = own;
    seen.add(node);
    own.isIndirect = true;
    for (const key of INHERITED_KEYS) {
      const inherited = own.has(key) ? undefined : parent?.get(key);
      if (isDictionary(inherited)) inherited.isIndirect = true;
      if (inherited !== undefined) own.set(key, inherited);
    }
    if (!own.has("Kids") && own.get("Type") !== "Pages") pages.push(own);
    for (const [at, kid] of [...itemsAt(own, "Kids").entries()].reverse()) waiting.push([kid, own, at]);
  }
  // Viewers trust this count, so they would show other pages than the tree has.
  if (pages.length === 0 || pages.length !== entry(root, "Pages", "Count")) throw damagedFile("PDF");
  return pages;
}

export function contentsOf(page: Dictionary): Stream[] {
  return itemsAt(page, "Contents").filter((content) => content instanceof Stream);
}

/** Clockwise: 0, 90, 180 or 270. */
export function rotationOf(page: Dictionary): number {
  return (((Math.trunc((numberAt(page, "Rotate") ?? 0) / 90) % 4) + 4) % 4) * 90;
}

const unlessEmpty = (box: Box): Box | undefined => (box[2] > box[0] && box[3] > box[1] ? box : undefined);

function boxOf(page: Dictionary, key: string): Box | undefined {
  const [x0 = 0, y0 = 0, x1 = 0, y1 = 0] = itemsAt(page, key).map(Number);
  return unlessEmpty([Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)]);
}

/** In points, as a viewer shows it: cropped, scaled and turned. */
export function sizeOf(page: Dictionary): PageSize {
  const media = boxOf(page, "MediaBox") ?? LETTER;
  const crop = boxOf(page, "CropBox") ?? media;
  const { max, min } = Math;
  const [left, bottom, right, top] =
    unlessEmpty([max(media[0], crop[0]), max(media[1], crop[1]), min(media[2], crop[2]), min(media[3], crop[3])]) ??
    media;
  const unit = Math.abs(numberAt(page, "UserUnit") || 1);
  const [width, height] = [(right - left) * unit, (top - bottom) * unit];
  return rotationOf(page) % 180 === 0 ? { width, height } : { width: height, height: width };
}
