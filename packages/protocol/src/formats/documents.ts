import { type Format, formatsOf } from "./format.ts";

export const DOCUMENT_FORMATS: Format[] = [
  ...formatsOf("text", {
    docx: ["Word document", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"],
    txt: ["Plain text", "text/plain"],
    html: ["HTML page", "text/html", ["html", "htm"]],
  }),
  ...formatsOf("sheet", {
    xlsx: ["Excel workbook", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"],
  }),
  ...formatsOf("slides", {
    pptx: ["PowerPoint presentation", "application/vnd.openxmlformats-officedocument.presentationml.presentation"],
  }),
  ...formatsOf("ebook", { epub: ["EPUB", "application/epub+zip"] }),
];
