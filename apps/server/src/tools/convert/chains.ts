import { CAMERA_RAW_FORMATS, type Format } from "@filewright/protocol/catalogue";
import { DRAWINGS, WORKBOOKS } from "../../families/document/formats.ts";

/** `from` and `to` list kinds or format ids. `through` lists the formats of the intermediate files. */
interface Chain {
  from: string[];
  through: string[];
  to: string[];
}

const PAGE_PICTURES = ["png", "jpeg", "webp", "tiff", "gif", "bmp"];
const SCANS = [...PAGE_PICTURES, "heic", "avif", "jxl", "jp2", "pbm", "pgm", "ppm"];

/** The conversions of two or three steps that make sense. A single step needs no entry. */
const CHAINS: Chain[] = [
  { from: ["heic", ...CAMERA_RAW_FORMATS.map(({ id }) => id)], through: ["jpeg", "pdf"], to: ["pdf", "eps"] },
  { from: ["raster"], through: ["tiff"], to: ["raster", "pdf"] },
  { from: ["raster", "vector"], through: ["png", "svg"], to: ["raster", "vector", "pdf"] },
  { from: ["raster", "vector"], through: ["tiff", "pdf"], to: ["eps"] },
  { from: SCANS, through: ["jpeg", "tiff", "pdf"], to: ["txt", "md", "docx", "xlsx", "csv"] },
  { from: ["eps"], through: ["pdf", "svg"], to: ["svg", "svgz"] },
  { from: ["mng", "jxl"], through: ["webp"], to: ["apng"] },
  { from: ["text", "ebook"], through: ["docx", "epub"], to: ["text", "ebook", "pdf"] },
  { from: ["text", "ebook", "slides"], through: ["docx", "pdf"], to: [...PAGE_PICTURES, "cbz"] },
  { from: ["ebook"], through: ["epub", "pdf"], to: [...PAGE_PICTURES, "cbz"] },
  { from: ["data"], through: ["xlsx"], to: ["sheet"] },
  { from: ["data"], through: ["txt", "docx", "epub"], to: ["text", "ebook", "pdf"] },
  { from: ["data"], through: ["txt", "pdf"], to: [...PAGE_PICTURES, "cbz"] },
  { from: WORKBOOKS, through: ["xlsx"], to: ["data"] },
  { from: ["xlsx"], through: ["fods"], to: ["data"] },
  { from: ["mail"], through: ["html", "docx"], to: ["pdf", "docx", "doc", "odt", "rtf", "md", "txt", "epub"] },
  { from: ["mail"], through: ["html", "pdf"], to: PAGE_PICTURES },
  { from: ["sheet"], through: ["xlsx", "pdf"], to: ["sheet", "pdf", "html", ...PAGE_PICTURES] },
  { from: ["sheet"], through: ["xlsx", "html"], to: ["docx", "txt"] },
  { from: ["txt", "html"], through: ["xlsx"], to: ["xls", "ods"] },
  { from: ["slides"], through: ["pptx"], to: ["txt", "md"] },
  { from: ["slides"], through: ["pdf"], to: ["docx", "html", "svg"] },
  { from: DRAWINGS, through: ["pdf", "png"], to: [...PAGE_PICTURES, "svg"] },
  { from: ["pdf"], through: ["pdf", "docx", "html", "epub"], to: ["text", "ebook"] },
  { from: ["pdf"], through: ["pdf", "xlsx"], to: ["sheet"] },
  { from: ["pdf"], through: ["pdf", "pptx"], to: ["slides"] },
  { from: ["pdf"], through: ["pdf", "cbz"], to: ["pdf", "comic", "svg"] },
  { from: ["pdf", "comic"], through: ["pdf", "png"], to: PAGE_PICTURES },
  { from: ["comic"], through: ["cbz", "epub"], to: ["comic", "ebook", "pdf"] },
  { from: ["font"], through: ["ttf", "otf"], to: ["font"] },
];

/** Between plans of equal loss and length, the higher sum wins. Other formats count as 0. */
export const INTERMEDIATE_RANKS: Record<string, number> = {
  // Only photos pass through it, and a PDF of one stays small.
  jpeg: 2,
  // Unlike PNG, it keeps several pages in one file.
  tiff: 1,
  // From a PDF it has flowing text, where a DOCX copies the page's layout.
  html: 2,
  // It keeps more of a document than an EPUB does.
  docx: 1,
  // It keeps a PostScript font's curves, which TTF approximates.
  otf: 1,
};

const covers = (names: string[], format: Format): boolean => names.includes(format.kind) || names.includes(format.id);

export function chainsFrom(source: Format): { through: string[]; reaches(target: Format): boolean }[] {
  return CHAINS.filter(({ from }) => covers(from, source)).map(({ through, to }) => ({
    through,
    reaches: (target) => covers(to, target),
  }));
}
