import { type Box, clamp, type PageSize } from "@filewright/sdk";
import { boxAround, moveBox, type PagePoint } from "../overlay/box.ts";
import { countLines, LINE_HEIGHT, widthOf } from "../stamp/lettering.ts";

/** A PNG, with its size in pixels. */
export interface Signature extends PageSize {
  file: File;
}

interface Placed {
  id: number;
  page: number;
  box: Box;
}

export interface TextItem extends Placed {
  text: string;
  size: number;
  color: string;
}

export interface SignatureItem extends Placed {
  signature: Signature;
}

/** What the user has put on a page. */
export type Item = TextItem | SignatureItem;

export const CHECK_MARK = "✓";

const TEXT_SIZES = { min: 4, max: 200 };
/** In multiples of the text's size. It leaves room for the caret, and for a font that is a little wider. */
const SLACK = 0.3;
const EMPTY_WIDTH = 4;
/** In points. Printers leave out a page's edge. */
const EDGE = 14;
/** In points: about 6 by 2 cm. */
const SIGNATURE_SIZE = { width: 170, height: 56 };

/** Gives a text the box that it needs. It grows to the page's right edge, and then wraps. */
export function withFittingBox(item: TextItem, page: PageSize): TextItem {
  const size = clamp(item.size, TEXT_SIZES.min, TEXT_SIZES.max);
  const widest = item.text ? Math.max(...item.text.split("\n").map((line) => widthOf(line))) + SLACK : EMPTY_WIDTH;
  const room = Math.min(widest, Math.max(((1 - item.box.left) * page.width - EDGE) / size, 2 * EMPTY_WIDTH));
  const lines = countLines(item.text, room - (room < widest ? SLACK : 0));
  const sides = { width: (room * size) / page.width, height: (lines * LINE_HEIGHT * size) / page.height };
  return { ...item, size, box: moveBox({ ...item.box, ...sides }, 0, 0) };
}

/** Moves a text. A box of another size changes the size of its letters. */
export function withBox(item: TextItem, box: Box, page: PageSize): TextItem {
  if (Math.abs(box.width - item.box.width) < 1e-9) return { ...item, box };
  const wanted = Math.round((item.size * box.width * 10) / item.box.width) / 10;
  return withFittingBox({ ...item, box, size: wanted }, page);
}

/** A signature's box around a point, or inside a form's signature field. */
export function boxForSignature(signature: Signature, page: PageSize, place: PagePoint | Box): Box {
  const isField = "width" in place;
  const room = isField ? { width: place.width * page.width, height: place.height * page.height } : SIGNATURE_SIZE;
  const scale = Math.min(
    Math.min(room.width, page.width) / signature.width,
    Math.min(room.height, page.height) / signature.height,
  );
  const centre = isField ? { left: place.left + place.width / 2, top: place.top + place.height / 2 } : place;
  return boxAround(centre, (signature.width * scale) / page.width, (signature.height * scale) / page.height);
}
