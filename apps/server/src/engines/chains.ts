import type { Format } from "@filewright/protocol/catalogue";

/** `from` and `to` hold kinds or format ids; `through` holds the formats that may lie between. */
interface Chain {
  from: string[];
  through: string[];
  to: string[];
}

const PAGE_PICTURES = ["png", "jpeg", "webp", "tiff", "gif", "bmp"];

/** The conversions of two or three steps that make sense. A single step needs no entry. */
const CHAINS: Chain[] = [
  { from: ["raster", "vector"], through: ["png", "tiff", "svg"], to: ["raster", "vector", "pdf"] },
  { from: ["text", "ebook"], through: ["docx", "html", "odt", "epub"], to: ["text", "ebook", "pdf"] },
  { from: ["sheet"], through: ["xlsx", "ods"], to: ["sheet", "pdf", "html"] },
  { from: ["slides"], through: ["pptx", "odp"], to: ["slides", "pdf"] },
  { from: ["text", "ebook", "sheet", "slides"], through: ["docx", "html", "xlsx", "pdf"], to: PAGE_PICTURES },
  { from: ["pdf"], through: ["docx", "epub"], to: ["text", "ebook"] },
  { from: ["pdf"], through: ["xlsx"], to: ["sheet"] },
  { from: ["pdf"], through: ["pptx"], to: ["slides"] },
  { from: ["pdf", "comic"], through: ["pdf", "png"], to: PAGE_PICTURES },
  { from: ["comic"], through: ["cbz", "epub"], to: ["comic", "ebook", "pdf"] },
  { from: ["font"], through: ["ttf", "otf"], to: ["font"] },
];

const covers = (names: string[], format: Format): boolean => names.includes(format.kind) || names.includes(format.id);

export function chainsFrom(source: Format): { through: string[]; reaches(target: Format): boolean }[] {
  return CHAINS.filter(({ from }) => covers(from, source)).map(({ through, to }) => ({
    through,
    reaches: (target) => covers(to, target),
  }));
}
