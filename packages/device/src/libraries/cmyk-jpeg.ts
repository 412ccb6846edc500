import { setVerbosityLevel } from "pdfjs-dist/image_decoders/pdf.image_decoders.mjs";

// It would warn that it has no colour management, which Little CMS does here.
setVerbosityLevel(0);

export { JpegImage } from "pdfjs-dist/image_decoders/pdf.image_decoders.mjs";
