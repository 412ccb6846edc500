import type { Pdfium } from "../../../libraries/pdfium.ts";
import type { FontFacts } from "../facts.ts";

/** A scan's recognised text is drawn with one of these modes. */
const UNSEEN_MODES = [3, 7];
const NAME_BYTES = 256;

function nameOf({ pdfium, FPDFFont_GetBaseFontName }: Pdfium, font: number): string {
  const buffer = pdfium.wasmExports.malloc(NAME_BYTES);
  const length = Math.min(FPDFFont_GetBaseFontName(font, buffer, NAME_BYTES), NAME_BYTES);
  const name = String.fromCharCode(...pdfium.HEAPU8.subarray(buffer, buffer + length - 1));
  pdfium.wasmExports.free(buffer);
  return name;
}

/** Whether the page shows a letter that PDFium would leave blank, or draw as another, for want of its font. */
export function lacksGlyphs(library: Pdfium, page: number, { doubtful, missing }: FontFacts): boolean {
  if (doubtful.length === 0) return false;
  const text = library.FPDFText_LoadPage(page);
  const seen = new Set<string>();
  try {
    for (let index = library.FPDFText_CountChars(text) - 1; index >= 0; index--) {
      const object = library.FPDFText_GetTextObject(text, index);
      if (!object || UNSEEN_MODES.includes(library.FPDFTextObj_GetTextRenderMode(object))) continue;
      const [font, letter] = [library.FPDFTextObj_GetFont(object), library.FPDFText_GetUnicode(text, index)];
      const isSpace = /\s/.test(String.fromCharCode(letter)) || library.FPDFText_IsHyphen(text, index) === 1;
      if (isSpace || seen.has(`${font} ${letter}`) || library.FPDFFont_GetIsEmbedded(font) === 1) continue;
      seen.add(`${font} ${letter}`);
      const name = nameOf(library, font);
      if (missing.includes(name) || (doubtful.includes(name) && !library.FPDFFont_GetGlyphPath(font, letter, 1)))
        return true;
    }
    return false;
  } finally {
    library.FPDFText_ClosePage(text);
  }
}
