import { damagedFile } from "@filewright/protocol/rules/errors";
import type { PageSize, TextLine } from "@filewright/sdk";
import { needsServer, tooLargeForDevice } from "../../../errors.ts";
import type { Pdfium } from "../../../libraries/pdfium.ts";
import type { DevicePdfFacts } from "../facts.ts";
import { type Letter, pictureMatrix, takeMissingLetters } from "./glyphs.ts";
import { readLines } from "./text-lines.ts";

const [WITH_ANNOTATIONS, AS_RGBA] = [0x01, 0x10];
const WHITE = 0xffffffff;
const CHUNK_BYTES = 2 ** 24;
const NORMAL_APPEARANCE = 0;
/** Free text, lines, polygons and polylines. PDFium draws the other kinds without an appearance by itself. */
const KINDS_TO_COMPLETE = [3, 4, 7, 8];

export const missingFont = (): Error => needsServer("Drawing a page with a font that the PDF does not contain");

export interface Drawing {
  pixels: ImageData;
  /** What the pixels lack, since the PDF does not contain its font. The matrices lead to the pixels. */
  letters: Letter[];
}

/** A document that is open in PDFium. */
export class Renderer {
  readonly #formInfo: number;
  readonly #form: number;

  private constructor(
    readonly library: Pdfium,
    readonly data: number,
    readonly document: number,
    readonly facts: DevicePdfFacts,
  ) {
    this.#formInfo = library.PDFiumExt_OpenFormFillInfo();
    this.#form = library.PDFiumExt_InitFormFillEnvironment(document, this.#formInfo);
  }

  /** `facts` are those of the unlocked file. */
  static async open(content: Blob, facts: DevicePdfFacts, password = ""): Promise<Renderer> {
    const { pdfium: library } = await import("../../../libraries/pdfium.ts");
    const { malloc, free } = library.pdfium.wasmExports;
    const data = malloc(content.size);
    if (!data) throw tooLargeForDevice();
    for (let at = 0; at < content.size; at += CHUNK_BYTES) {
      const chunk = new Uint8Array(await content.slice(at, at + CHUNK_BYTES).arrayBuffer());
      library.pdfium.HEAPU8.set(chunk, data + at);
    }
    for (const spelling of new Set([password, password.normalize("NFKC"), ""])) {
      const document = library.FPDF_LoadMemDocument(data, content.size, spelling);
      if (document && library.FPDF_GetPageCount(document) === facts.pages)
        return new Renderer(library, data, document, facts);
      library.FPDF_CloseDocument(document);
    }
    free(data);
    throw needsServer("Drawing this PDF");
  }

  #completeAnnotations(page: number): void {
    const { library } = this;
    for (let index = library.FPDFPage_GetAnnotCount(page) - 1; index >= 0; index--) {
      const annotation = library.FPDFPage_GetAnnot(page, index);
      const isBare = annotation && !library.EPDFAnnot_HasAppearanceStream(annotation, NORMAL_APPEARANCE);
      if (isBare && KINDS_TO_COMPLETE.includes(library.FPDFAnnot_GetSubtype(annotation))) {
        library.EPDFAnnot_GenerateAppearance(annotation);
      }
      library.FPDFPage_CloseAnnot(annotation);
    }
  }

  #pixelsOf(page: number, { width, height }: PageSize): ImageData {
    const { library } = this;
    const bitmap = library.FPDFBitmap_Create(width, height, 1);
    if (!bitmap) throw tooLargeForDevice();
    library.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
    library.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, WITH_ANNOTATIONS | AS_RGBA);
    library.FPDF_FFLDraw(this.#form, bitmap, page, 0, 0, width, height, 0, WITH_ANNOTATIONS | AS_RGBA);
    const start = library.FPDFBitmap_GetBuffer(bitmap);
    const { buffer } = library.pdfium.HEAPU8.slice(start, start + 4 * width * height);
    library.FPDFBitmap_Destroy(bitmap);
    return new ImageData(new Uint8ClampedArray(buffer), width, height);
  }

  /** Draws a page, which counts from 1, with its fields and notes. `sizeFor` gets its proportions and returns its pixels. */
  draw(number: number, sizeFor: (size: PageSize) => PageSize): Drawing {
    const { library } = this;
    const { fonts } = this.facts;
    if (fonts?.annotatedPages.includes(number)) throw missingFont();
    const page = library.FPDF_LoadPage(this.document, number - 1);
    if (!page) throw damagedFile("PDF");
    library.FORM_OnAfterLoadPage(page, this.#form);
    try {
      const letters = fonts ? takeMissingLetters(library, page, fonts) : [];
      this.#completeAnnotations(page);
      const size = sizeFor({ width: library.FPDF_GetPageWidthF(page), height: library.FPDF_GetPageHeightF(page) });
      const toPixels = pictureMatrix(library, page, size);
      for (const { matrix } of letters) matrix.preMultiplySelf(toPixels);
      return { pixels: this.#pixelsOf(page, size), letters };
    } finally {
      library.FORM_OnBeforeClosePage(page, this.#form);
      library.FPDF_ClosePage(page);
    }
  }

  /** The text of a page, which counts from 1. */
  read(number: number): TextLine[] {
    const { library } = this;
    const page = library.FPDF_LoadPage(this.document, number - 1);
    if (!page) throw damagedFile("PDF");
    try {
      return readLines(library, page);
    } finally {
      library.FPDF_ClosePage(page);
    }
  }

  close(): void {
    const { library } = this;
    library.PDFiumExt_ExitFormFillEnvironment(this.#form);
    library.PDFiumExt_CloseFormFillInfo(this.#formInfo);
    library.FPDF_CloseDocument(this.document);
    library.pdfium.wasmExports.free(this.data);
  }
}

export const scaled = ({ width, height }: PageSize, zoom: number): PageSize => ({
  width: Math.max(1, Math.round(width * zoom)),
  height: Math.max(1, Math.round(height * zoom)),
});
