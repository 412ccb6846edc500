import { damagedFile, wrongPassword } from "@filewright/protocol/rules/errors";
import { contentsOf, listPages } from "./pages.ts";
import { decrypt, recompress } from "./qpdf.ts";
import { canDecode, doubtfulData } from "./syntax/filters.ts";
import { type Dictionary, dictionaryAt, entriesAt, itemsAt, Stream, type Value } from "./syntax/objects.ts";
import { PdfSyntaxError } from "./syntax/parser.ts";
import { PdfFile } from "./syntax/pdf-file.ts";

/** A PDF whose objects are not encrypted, or no longer. */
export interface Pdf {
  file: PdfFile;
  root: Dictionary;
  pages: Dictionary[];
  /** The encrypted original, the password that was given, and the spelling of it that opened the file. */
  protection?: { bytes: Uint8Array; password: string; spelling: string };
}

/** Objects are parsed when they are first used, so any work on a PDF may meet wrong syntax or endless nesting. */
export async function reading<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const isTooDeep = error instanceof Error && /call stack|recursion/.test(error.message);
    throw error instanceof PdfSyntaxError || isTooDeep ? doubtfulData() : error;
  }
}

/** The standard reads a missing object as null. In a file with a broken index, it was destroyed. */
function refuseIfPagesLostParts({ file, pages }: Pdf): void {
  const before = file.missingCount;
  const reached = new Set<Value>(pages.flatMap((page) => [page.get("Contents"), page.get("Resources")]));
  for (const value of reached) {
    for (const item of Array.isArray(value) ? value : entriesAt(value).map(([, item]) => item)) {
      if (typeof item === "object") reached.add(item);
    }
  }
  if (file.missingCount > before) throw damagedFile("PDF");
}

function withPages(file: PdfFile): Pdf {
  const root = dictionaryAt(file.trailer, "Root");
  if (!root) throw damagedFile("PDF");
  const pdf = { file, root, pages: listPages(root) };
  if (file.isRebuilt) refuseIfPagesLostParts(pdf);
  return pdf;
}

/** Reads only the cross-reference tables. */
export async function parsePdf(content: Blob | Uint8Array): Promise<PdfFile> {
  const bytes = content instanceof Blob ? new Uint8Array(await content.arrayBuffer()) : content;
  return new PdfFile(bytes, await import("../../libraries/pako.ts"));
}

/** Throws `wrong_password` for a protected file, also if none is given. */
export async function openPdf(original: PdfFile, password = ""): Promise<Pdf> {
  const decrypted = original.trailer.has("Encrypt") && (await decrypt(original.bytes, password));
  if (decrypted === undefined) throw wrongPassword();
  const file = decrypted ? await parsePdf(decrypted.bytes) : original;
  const pdf = withPages(file);
  const isReadable = pdf.pages.every((page) => contentsOf(page).every(canDecode));
  return {
    ...(isReadable ? pdf : withPages(await parsePdf(await recompress(file.bytes)))),
    protection: decrypted ? { bytes: original.bytes, password, spelling: decrypted.spelling } : undefined,
  };
}

/** Pages are copied and drawn without a word about damage inside them, so it shows only here. */
export function refuseIfDamaged({ file }: Pdf, page: Dictionary): void {
  if (itemsAt(page, "Contents").some((content) => content !== undefined && !(content instanceof Stream))) {
    throw damagedFile("PDF");
  }
  for (const content of contentsOf(page)) file.check(content);
}
