export { JpegImage } from "pdfjs-dist/image_decoders/pdf.image_decoders.mjs";
