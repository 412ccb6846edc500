import { init, type WrappedPdfiumModule } from "@embedpdf/pdfium";
import wasmUrl from "@embedpdf/pdfium/pdfium.wasm?url";

/** The package's types leave out its memory, which is another array after it has grown. */
export type Pdfium = WrappedPdfiumModule & { pdfium: { HEAPU8: Uint8Array<ArrayBuffer> } };

export const pdfium = (await init({ locateFile: () => wasmUrl })) as Pdfium;
pdfium.PDFiumExt_Init();
