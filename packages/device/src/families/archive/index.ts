import { formatOf, hasSignature } from "@filewright/protocol/catalogue";
import type { ArchiveFacts } from "@filewright/protocol/rules/archive/facts";
import type { FileEntry } from "@zip.js/zip.js";
import type { Family } from "../family.ts";
import { checkPassword, hasLegacyName, listZip } from "./read-zip.ts";

export interface ZipFacts extends Required<Pick<ArchiveFacts, "contents">>, Omit<ArchiveFacts, "contents"> {
  hasLegacyNames: boolean;
}

export async function inspectZip(content: Blob, password?: string): Promise<ZipFacts> {
  const entries = await listZip(content);
  const files = entries.filter((entry): entry is FileEntry => !entry.directory && !entry.symlink);
  const encrypted = files.find((entry) => entry.encrypted);
  if (encrypted && password) await checkPassword(encrypted, password);
  const bytes = files.reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0);
  return {
    family: "archive",
    format: "zip",
    encrypted: Boolean(encrypted),
    ...(encrypted && !password && { locked: true }),
    contents: { entries: entries.length, files: files.length, bytes },
    hasLegacyNames: entries.some(hasLegacyName),
  };
}

export const archiveFamily: Family<ZipFacts> = {
  formats: ["zip"],
  // A document or a book is a ZIP too, and the library tells them apart. It finds nothing in a cut-off ZIP.
  recognise: ({ magic, start }) =>
    (magic?.ext ?? "zip") === "zip" && hasSignature(formatOf("zip"), start) ? "zip" : undefined,
  inspect: (content, _, password) => inspectZip(content, password),
};
