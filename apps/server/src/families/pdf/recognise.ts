import { hasSignature, PDF_FORMATS } from "@filewright/protocol/catalogue";
import { isPdf } from "@filewright/protocol/rules/pdf/recognise";
import { containerOf } from "../archive/recognise.ts";
import type { Sample } from "../family.ts";

const COMICS = PDF_FORMATS.filter(({ kind }) => kind === "comic");
const XPS_PART = /\.(?:fdseq|fdoc|fpage)/i;

export function recognise(sample: Sample): string | undefined {
  const { head, magic, extension } = sample;
  const start = head.toString("latin1", 0, 4096);
  if (isPdf({ start, magic, extension })) return "pdf";
  const id = PDF_FORMATS.find((format) => hasSignature(format, start))?.id;
  if (id && !(id === "ps" && extension === "eps")) return id;

  // Only the extension shows that an archive is a comic. The content decides which kind: many ".cbr" files are ZIPs.
  if (COMICS.some((comic) => comic.id === extension)) {
    return COMICS.find(({ comicArchive }) => comicArchive === containerOf(sample))?.id;
  }
  if (!start.startsWith("PK\x03\x04") || extension === "zip") return undefined;
  return ["xps", "oxps"].includes(extension) || XPS_PART.test(start) ? "xps" : undefined;
}
