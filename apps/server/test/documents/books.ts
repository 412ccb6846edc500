import { fromPython } from "./make.ts";

export const mathml = (content: string) => `<math xmlns="http://www.w3.org/1998/Math/MathML">${content}</math>`;

interface Chapter {
  body: string;
  /** Outside the main reading order, or outside the spine altogether. */
  place?: "aside" | "unlisted";
}

/** An EPUB 3 whose chapters are `c0.xhtml`, `c1.xhtml` and so on. */
export function epub(chapters: Chapter[], css = "") {
  const items = chapters.map((_, n) => `<item id="c${n}" href="c${n}.xhtml" media-type="application/xhtml+xml"/>`);
  const spine = chapters.map(({ place }, n) =>
    place === "unlisted" ? "" : `<itemref idref="c${n}" linear="${place ? "no" : "yes"}"/>`,
  );
  const page = ({ body }: Chapter) =>
    `<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops">
<head><title>Tides</title><link rel="stylesheet" href="book.css"/></head><body>${body}</body></html>`;
  const parts = {
    mimetype: "application/epub+zip",
    "META-INF/container.xml": `<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="text/book.opf" media-type="application/oebps-package+xml"/></rootfiles></container>`,
    "text/book.opf": `<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:identifier id="id">tides</dc:identifier>
<dc:title>Tides</dc:title><dc:language>en</dc:language></metadata>
<manifest>${items.join("")}<item id="css" href="book.css" media-type="text/css"/></manifest>
<spine>${spine.join("")}</spine></package>`,
    "text/book.css": css,
    ...Object.fromEntries(chapters.map((chapter, n) => [`text/c${n}.xhtml`, page(chapter)])),
  };
  return fromPython(
    "book.epub",
    `from zipfile import ZipFile
with ZipFile(path, "w") as file:
    for name, text in ${JSON.stringify(parts)}.items(): file.writestr(name, text)`,
  );
}
