import type { PageSize } from "@filewright/sdk";
import type { Pdfium } from "../../../libraries/pdfium.ts";
import type { FontFacts } from "../facts.ts";

/** A scan's recognised text is drawn with one of these modes. */
const UNSEEN_MODES = [3, 7];
/** Their letters often have no Unicode value to ask for. */
const STANDARD_SYMBOLS = /^(?:Symbol|ZapfDingbats)/;
const REPLY_BYTES = 256;

/** A letter that PDFium has no glyph for. The matrix maps a font of size 1 to the page. */
export interface Letter {
  text: string;
  matrix: DOMMatrix;
  colour: string;
}

/** Calls a function that writes its results to memory, and returns that memory. */
export function replyOf({ pdfium }: Pdfium, call: (address: number) => unknown): ArrayBuffer {
  const address = pdfium.wasmExports.malloc(REPLY_BYTES);
  pdfium.HEAPU8.fill(0, address, address + REPLY_BYTES);
  call(address);
  const { buffer } = pdfium.HEAPU8.slice(address, address + REPLY_BYTES);
  pdfium.wasmExports.free(address);
  return buffer;
}

function hasGlyph(library: Pdfium, font: number, letter: number, { missing }: FontFacts): boolean {
  // A font whose glyphs are drawings in the PDF has no data.
  const [size] = new Uint32Array(replyOf(library, (at) => library.FPDFFont_GetFontData(font, 0, 0, at)));
  if (size === 0 || library.FPDFFont_GetIsEmbedded(font) === 1) return true;
  const bytes = new Uint8Array(replyOf(library, (at) => library.FPDFFont_GetBaseFontName(font, at, REPLY_BYTES)));
  const name = String.fromCharCode(...bytes.filter(Boolean));
  return (
    !missing.includes(name) && (STANDARD_SYMBOLS.test(name) || library.FPDFFont_GetGlyphPath(font, letter, 1) !== 0)
  );
}

function letterAt(library: Pdfium, text: number, index: number): Letter {
  const [x = 0, y = 0] = new Float64Array(
    replyOf(library, (at) => library.FPDFText_GetCharOrigin(text, index, at, at + 8)),
  );
  const shape = new Float32Array(
    replyOf(library, (at) => library.FPDFText_GetMatrix(text, index, at)),
    0,
    4,
  );
  const colour = replyOf(library, (at) => library.FPDFText_GetFillColor(text, index, at, at + 4, at + 8, at + 12));
  const size = library.FPDFText_GetFontSize(text, index);
  const isUnknown = library.FPDFText_HasUnicodeMapError(text, index) === 1;
  return {
    text: isUnknown ? "□" : String.fromCharCode(library.FPDFText_GetUnicode(text, index)),
    matrix: new DOMMatrix([...shape, x, y]).scale(size, -size),
    colour: `rgb(${new Uint32Array(colour, 0, 3).join()})`,
  };
}

/**
 * Finds the runs of text that PDFium would leave blank, or draw as other letters, for want of their font.
 * It takes them off the open page, and returns their letters.
 */
export function takeMissingLetters(library: Pdfium, page: number, fonts: FontFacts): Letter[] {
  if (!fonts.mayLackLetters) return [];
  const text = library.FPDFText_LoadPage(page);
  const known = new Map<string, boolean>();
  const lacking = new Set<number>();
  const runs = Array.from({ length: library.FPDFText_CountChars(text) }, (_, index) => {
    const [run, letter] = [library.FPDFText_GetTextObject(text, index), library.FPDFText_GetUnicode(text, index)];
    const isSpace = /\s/.test(String.fromCharCode(letter)) || library.FPDFText_IsHyphen(text, index) === 1;
    if (!run || isSpace || UNSEEN_MODES.includes(library.FPDFTextObj_GetTextRenderMode(run))) return 0;
    const font = library.FPDFTextObj_GetFont(run);
    const key = `${font} ${letter}`;
    if (!known.has(key)) known.set(key, hasGlyph(library, font, letter, fonts));
    if (!known.get(key)) lacking.add(run);
    return run;
  });
  const letters = runs.flatMap((run, index) => (lacking.has(run) ? letterAt(library, text, index) : []));
  library.FPDFText_ClosePage(text);
  for (const run of lacking) library.FPDFPageObj_SetIsActive(run, false);
  return letters;
}

/** Maps the page's own coordinates to those of a picture of this size. */
export function pictureMatrix(library: Pdfium, page: number, { width, height }: PageSize): DOMMatrix {
  const onPage = (x: number, y: number): Float64Array =>
    new Float64Array(replyOf(library, (at) => library.FPDF_DeviceToPage(page, 0, 0, 1, 1, 0, x, y, at, at + 8)));
  const [[left = 0, top = 0], [a = 0, b = 0], [c = 0, d = 0]] = [onPage(0, 0), onPage(1, 0), onPage(0, 1)];
  const fromFractions = new DOMMatrix([a - left, b - top, c - left, d - top, left, top]);
  return new DOMMatrix().scale(width, height).multiply(fromFractions.inverse());
}
