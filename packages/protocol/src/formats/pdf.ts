import { type Format, formatsOf } from "./format.ts";

export const PDF_FORMATS: Format[] = [
  ...formatsOf("pdf", { pdf: ["PDF", "application/pdf"] }),
  ...formatsOf("comic", { cbz: ["Comic book (ZIP)", "application/vnd.comicbook+zip"] }),
];
