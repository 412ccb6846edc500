import { basename, join } from "node:path";
import { splitName, warning } from "@filewright/protocol/catalogue";
import { safePath } from "@filewright/protocol/rules/archive/safe-path";
import type { KeptLinks } from "@filewright/protocol/rules/archive/sanitise";
import { emptyArchive } from "@filewright/protocol/rules/archive/verify";
import type { Workspace } from "../../../platform/sandbox/workspace.ts";
import { type ArchiveFile, readArchive } from "../engines/archives/client.ts";
import { type EntryList, entriesOf, sanitiseEntries } from "../entries/entry-list.ts";

// For engines of other families, which may not import the archive engine.
export { ARCHIVE_NEEDS, type ArchiveFile } from "../engines/archives/client.ts";

export interface UnpackOptions {
  /** What the user calls the archive. A single compressed file is named after it. */
  name: string;
  /** The encoding of names that do not state one. By default it is guessed. */
  encoding?: string;
  /** For progress. */
  expectedBytes?: number;
  keptLinks?: KeptLinks;
  forWindows?: boolean;
}

export interface ExtractedFile {
  /** Its path inside the archive. */
  name: string;
  /** In the workspace. Copies of a file share it. */
  path: string;
  /** An ISO 8601 time. */
  modified?: string;
  /** Unix permissions, in octal. */
  mode?: string;
}

/** The paths of an archive's files, without unpacking them. */
export async function listArchive(workspace: Workspace, file: ArchiveFile): Promise<string[]> {
  return (await readArchive<string[]>(workspace, file, { task: "list" })).result.map(safePath);
}

/** Unpacks within the limits. Each file's data is a file in `folder`. With `forRepacking`, it may be a part of one. */
export async function unpackArchive(
  workspace: Workspace,
  file: ArchiveFile,
  { name, encoding, expectedBytes, keptLinks, forWindows, forRepacking }: UnpackOptions & { forRepacking: boolean },
): Promise<{ list: EntryList; folder: string }> {
  const request = { task: "unpack", encoding, expectedBytes, forRepacking } as const;
  const { result: guessedEncoding, folder } = await readArchive<string | null>(workspace, file, request);
  if (guessedEncoding) workspace.warn(warning("names_encoding_guessed", { encoding: guessedEncoding }));
  const defaultName = splitName(basename(name)).stem;
  return {
    list: await sanitiseEntries(workspace, join(folder, "raw-entries.json"), { keptLinks, forWindows, defaultName }),
    folder,
  };
}

async function* filesOf(list: EntryList, folder: string): AsyncGenerator<ExtractedFile> {
  for await (const entry of entriesOf(list)) {
    if (entry.kind !== "file") continue;
    yield {
      name: entry.name,
      // The name comes out of the sandbox, so it is not trusted to stay in the folder.
      path: `${folder}/${basename(entry.place.file)}`,
      // A time that is absent or impossible gives null.
      modified: new Date(Number(entry.modified) * 1000).toJSON() ?? undefined,
      mode: entry.mode?.toString(8).padStart(3, "0"),
    };
  }
}

/** Unpacks a whole archive. Its files are then yielded one at a time, since there may be 100,000. */
export async function extractArchive(
  workspace: Workspace,
  file: ArchiveFile,
  options: UnpackOptions,
): Promise<AsyncIterable<ExtractedFile>> {
  const { list, folder } = await unpackArchive(workspace, file, { ...options, forRepacking: false });
  if (list.contents.files === 0) throw emptyArchive();
  return filesOf(list, folder);
}
