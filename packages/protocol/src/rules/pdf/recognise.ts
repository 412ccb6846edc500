import { formatOf, hasSignature } from "../../catalogue.ts";

interface Sample {
  /** The file's first bytes, read as Latin-1. */
  start: string;
  /** What a library detected. */
  magic: unknown;
  extension: string;
}

export function isPdf({ start, magic, extension }: Sample): boolean {
  // Viewers allow some bytes before the header, and some web servers add such bytes.
  const hasLateHeader = !magic && /%PDF-\d\.\d\s/.test(start.slice(0, 1024)) && ["pdf", ""].includes(extension);
  return hasLateHeader || hasSignature(formatOf("pdf"), start);
}
