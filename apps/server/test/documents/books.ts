import { fromPython } from "./make.ts";

export const mathml = (content: string) => `<math xmlns="http://www.w3.org/1998/Math/MathML">${content}</math>`;

interface Chapter {
  body: string;
  /** Outside the main reading order, or outside the spine altogether. */
  place?: "aside" | "unlisted";
  /** More for its `head`. */
  head?: string;
}

interface Extras {
  metadata?: string;
  manifest?: string;
  /** Attributes of the spine. */
  spine?: string;
  /** Python expressions for the content of more files, or of a chapter. `picture(width, height)` makes a red PNG. */
  files?: Record<string, string>;
}

/** An EPUB 3 whose chapters are `c0.xhtml`, `c1.xhtml` and so on. */
export function epub(chapters: Chapter[], css = "", { metadata = "", manifest = "", ...extras }: Extras = {}) {
  const items = chapters.map((_, n) => `<item id="c${n}" href="c${n}.xhtml" media-type="application/xhtml+xml"/>`);
  const spine = chapters.map(({ place }, n) =>
    place === "unlisted" ? "" : `<itemref idref="c${n}" linear="${place ? "no" : "yes"}"/>`,
  );
  const page = ({ body, head = "" }: Chapter) =>
    `<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops">
<head><title>Tides</title><link rel="stylesheet" href="book.css"/>${head}</head><body>${body}</body></html>`;
  const parts = {
    mimetype: "application/epub+zip",
    "META-INF/container.xml": `<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="text/book.opf" media-type="application/oebps-package+xml"/></rootfiles></container>`,
    "text/book.opf": `<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:identifier id="id">tides</dc:identifier>
<dc:title>Tides</dc:title><dc:language>en</dc:language>${metadata}</metadata>
<manifest>${items.join("")}${manifest}<item id="css" href="book.css" media-type="text/css"/></manifest>
<spine ${extras.spine ?? ""}>${spine.join("")}</spine></package>`,
    "text/book.css": css,
    ...Object.fromEntries(chapters.map((chapter, n) => [`text/c${n}.xhtml`, page(chapter)])),
  };
  const files = Object.entries(extras.files ?? {}).map(([name, code]) => `${JSON.stringify(name)}: ${code}`);
  return fromPython(
    "book.epub",
    `import hashlib, io
from zipfile import ZipFile
def picture(*size):
    from PIL import Image
    Image.new("RGB", size, "red").save(data := io.BytesIO(), "PNG")
    return data.getvalue()
with ZipFile(path, "w") as file:
    for name, text in (${JSON.stringify(parts)} | {${files.join(", ")}}).items(): file.writestr(name, text)`,
  );
}
