import type { TextLine } from "@filewright/sdk";
import type { Pdfium } from "../../../libraries/pdfium.ts";
import { pictureMatrix, replyOf } from "./glyphs.ts";

/** PDFium joins the cells of a table's row. A gap of this many font sizes parts them again. */
const WIDEST_GAP = 1.5;

/** Text, and its edges in points of the page as it is shown. */
interface Piece extends Omit<TextLine, "box">, Pick<DOMRect, "left" | "top" | "right" | "bottom"> {}

function characterAt(library: Pdfium, text: number, index: number, toShown: DOMMatrix): Piece {
  const [x0, y0, x1, y1] = new Float32Array(
    replyOf(library, (at) => library.FPDFText_GetLooseCharBox(text, index, at)),
  );
  const [one, other] = [toShown.transformPoint({ x: x0, y: y0 }), toShown.transformPoint({ x: x1, y: y1 })];
  const shape = new Float32Array(replyOf(library, (at) => library.FPDFText_GetMatrix(text, index, at)));
  const { a, b, c, d } = toShown.multiply(new DOMMatrix([...shape.slice(0, 6)]));
  const isHyphen = library.FPDFText_IsHyphen(text, index) === 1;
  return {
    // PDFium gives a hyphen at the end of a line as a control character, with no line break after it.
    text: isHyphen ? "-\n" : String.fromCodePoint(library.FPDFText_GetUnicode(text, index)),
    size: Math.abs(library.FPDFText_GetFontSize(text, index)) * Math.hypot(c, d),
    angle: (Math.round((Math.atan2(-b, a) * 180) / Math.PI) + 360) % 360,
    left: Math.min(one.x, other.x),
    top: Math.min(one.y, other.y),
    right: Math.max(one.x, other.x),
    bottom: Math.max(one.y, other.y),
  };
}

function continues(line: Piece, next: Piece): boolean {
  const gap = Math.max(next.left - line.right, line.left - next.right, next.top - line.bottom, line.top - next.bottom);
  return !line.text.includes("\n") && line.angle === next.angle && gap < WIDEST_GAP * line.size;
}

const joined = (line: Piece, next: Piece): Piece => ({
  text: line.text + next.text,
  size: Math.max(line.size, next.size),
  angle: line.angle,
  left: Math.min(line.left, next.left),
  top: Math.min(line.top, next.top),
  right: Math.max(line.right, next.right),
  bottom: Math.max(line.bottom, next.bottom),
});

/** The lines of an open page, in the order in which they are drawn. */
export function readLines(library: Pdfium, page: number): TextLine[] {
  const [width, height] = [library.FPDF_GetPageWidthF(page), library.FPDF_GetPageHeightF(page)];
  const toShown = pictureMatrix(library, page, { width, height });
  const text = library.FPDFText_LoadPage(page);
  const lines: Piece[] = [];
  for (let index = 0; index < library.FPDFText_CountChars(text); index++) {
    const [next, line] = [characterAt(library, text, index, toShown), lines.at(-1)];
    // The spaces and line breaks that PDFium adds have no true place.
    if (!next.text.trim()) {
      if (line) line.text += next.text;
    } else if (line && continues(line, next)) lines[lines.length - 1] = joined(line, next);
    else lines.push(next);
  }
  library.FPDFText_ClosePage(text);
  return lines.map(({ text, size, angle, left, top, right, bottom }) => ({
    text: text.trim(),
    box: { left: left / width, top: top / height, width: (right - left) / width, height: (bottom - top) / height },
    size,
    angle,
  }));
}
