import type { RawEntry } from "@filewright/protocol/rules/archive/entry";
import { damagedFile, ServiceError, wrongPassword } from "@filewright/protocol/rules/errors";
import type { Entry, FileEntry } from "@zip.js/zip.js";
import { needsServer, tooLargeForDevice } from "../../errors.ts";
import { MAX_ARCHIVE_ENTRIES } from "../../limits.ts";
import { DOS_ENCODING } from "./name-encoding.ts";

/** Stored, Deflate and Deflate64. */
const METHODS = [0, 8, 9];
const MAX_LINK_BYTES = 4096;

type Library = typeof import("../../libraries/zip.ts");

/** Turns the library's errors into ours. Those of the browser, such as a full disk, pass. */
async function reading<Result>(work: (zip: Library) => Promise<Result>): Promise<Result> {
  const zip = await import("../../libraries/zip.ts");
  try {
    return await work(zip);
  } catch (error) {
    if (error instanceof ServiceError || error instanceof DOMException) throw error;
    throw (error as Error).message === zip.ERR_INVALID_PASSWORD ? wrongPassword() : damagedFile("ZIP");
  }
}

function decoderFor(encoding: string): TextDecoder | undefined {
  if (encoding.toLowerCase() === DOS_ENCODING) return undefined;
  try {
    return new TextDecoder(encoding);
  } catch {
    throw needsServer(`Reading names in “${encoding}”`);
  }
}

/** `encoding` is for the names that do not state theirs. */
export function listZip(content: Blob, encoding?: string): Promise<Entry[]> {
  const decoder = encoding ? decoderFor(encoding) : undefined;
  return reading(async ({ BlobReader, ZipReader }) => {
    const entries: Entry[] = [];
    const reader = new ZipReader(new BlobReader(content), { filenameValidation: "tolerant" });
    for await (const entry of reader.getEntriesGenerator()) {
      if (entries.push(entry) > MAX_ARCHIVE_ENTRIES) throw tooLargeForDevice();
      if (!METHODS.includes(entry.compressionMethod)) throw needsServer("This ZIP's kind of compression");
      if (decoder && !entry.filenameUTF8) entry.filename = decoder.decode(entry.rawFilename);
    }
    return entries;
  });
}

/** Its name is neither UTF-8 nor plain ASCII, so its encoding can only be guessed. */
export function hasLegacyName({ filenameUTF8, filename, rawFilename }: Entry): boolean {
  return !filenameUTF8 && new TextDecoder().decode(rawFilename) !== filename;
}

export function checkPassword(entry: FileEntry, password: string): Promise<unknown> {
  return reading(() => entry.getData(new WritableStream(), { password, checkPasswordOnly: true }));
}

/** Fails unless the data has the stated size and checksum. */
export function readEntry(entry: FileEntry, target: WritableStream, password?: string): Promise<unknown> {
  return reading(() => entry.getData(target, { password, checkCrc32: true, checkOverlappingEntry: true }));
}

/** An entry as the shared rules take it. Its `place` is its index. */
export async function toRawEntry(entry: Entry, index: number, password?: string): Promise<RawEntry> {
  const common = { name: entry.filename, modified: entry.lastModDate.getTime() / 1000 };
  if (entry.directory || entry.filename.endsWith("\\")) return { ...common, kind: "folder", size: 0 };
  if (!entry.symlink) return { ...common, kind: "file", size: entry.uncompressedSize, place: { file: `${index}` } };
  if (entry.uncompressedSize > MAX_LINK_BYTES) return { ...common, kind: "special", size: 0 };
  const target = await reading(({ TextWriter }) => entry.getData(new TextWriter(), { password }));
  return { ...common, kind: "symlink", size: 0, target };
}
