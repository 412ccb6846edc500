import type { Sample } from "../family.ts";

const COMIC_EXTENSIONS = ["cbz", "cbr", "cb7", "cbt"];
const COMIC_OF_ARCHIVE: Record<string, string> = { zip: "cbz", rar: "cbr", "7z": "cb7", tar: "cbt" };

/** Print drivers put job control before the program. */
const POSTSCRIPT = /^(?:\cD|\W%-12345X(?:@PJL.*\s+)*)?%!(?:PS(?:-Adobe(?:-[\d.]+)?)?)?\s(?! *EPSF)/;
const XPS_PART = /\.(?:fdseq|fdoc|fpage)/i;

export function recognise({ head, magic, extension }: Sample): string | undefined {
  const start = head.toString("latin1", 0, 4096);
  if (start.startsWith("%PDF-")) return "pdf";
  // Viewers allow some bytes before the header, which careless web servers leave there.
  if (!magic && /%PDF-\d\.\d\s/.test(start.slice(0, 1024)) && ["pdf", ""].includes(extension)) return "pdf";
  if (/^AT&TFORM.{4}DJV[UM]/s.test(start)) return "djvu";
  if (POSTSCRIPT.test(start) && extension !== "eps") return "ps";

  const isZip = start.startsWith("PK\x03\x04");
  // Only the name says that an archive is a comic, and many a ".cbr" is a ZIP.
  if (COMIC_EXTENSIONS.includes(extension)) return COMIC_OF_ARCHIVE[magic?.ext ?? (isZip ? "zip" : "")];
  if (!isZip || extension === "zip") return undefined;
  return ["xps", "oxps"].includes(extension) || XPS_PART.test(start) ? "xps" : undefined;
}
