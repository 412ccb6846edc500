import { splitName, warning } from "@filewright/protocol/catalogue";
import { ServiceError } from "../../errors.ts";
import type { Workspace } from "../../sandbox/workspace.ts";
import type { Entry, StatedEntry } from "./entry.ts";
import { safePath } from "./entry-names.ts";
import { layOut } from "./lay-out.ts";
import { type ArchiveFile, readArchive } from "./worker.ts";

export interface UnpackOptions {
  /** What the user calls the archive. A single compressed file is named after it. */
  name: string;
  /** Of the names that do not state theirs; guessed by default. */
  encoding?: string;
  /** For progress. */
  expectedBytes?: number;
  keepsLinks?: boolean;
}

interface Unpacked {
  entries: Omit<StatedEntry, "path">[];
  guessedEncoding: string | null;
}

export function totalSize(entries: { size: number }[]): number {
  return entries.reduce((sum, { size }) => sum + size, 0);
}

/** The paths of an archive's files, without unpacking them. */
export async function listArchive(workspace: Workspace, file: ArchiveFile): Promise<string[]> {
  return (await readArchive<string[]>(workspace, file, { task: "list" })).result.map(safePath);
}

/** Unpacks within the limits, and warns of what was renamed or left out. Copies of a file share its `path`. */
export async function unpackArchive(
  workspace: Workspace,
  file: ArchiveFile,
  { name, encoding, expectedBytes, keepsLinks = false }: UnpackOptions,
): Promise<Entry[]> {
  const { result, folder } = await readArchive<Unpacked>(workspace, file, { task: "unpack", encoding, expectedBytes });
  const { stem } = splitName(name.slice(name.lastIndexOf("/") + 1));
  const { entries, warnings } = layOut(
    result.entries.map((entry, index) =>
      Object.assign(entry, { name: entry.name || (entry.kind === "file" ? stem : ""), path: `${folder}/${index}` }),
    ),
    keepsLinks,
  );
  const limit = workspace.settings.FILEWRIGHT_MAX_UNPACKED_BYTES;
  if (totalSize(entries) > limit) {
    const message = `With its links as copies, this archive is more than ${limit.toLocaleString("en")} bytes, the limit here. Split it up.`;
    throw new ServiceError("limit_exceeded", message, { max_bytes: limit });
  }
  if (result.guessedEncoding) workspace.warn(warning("names_encoding_guessed", { encoding: result.guessedEncoding }));
  warnings.forEach(workspace.warn);
  return entries;
}
