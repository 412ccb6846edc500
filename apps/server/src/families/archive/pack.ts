import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Workspace } from "../../sandbox/workspace.ts";
import type { Entry, StatedEntry } from "./entry.ts";
import { type EntryList, entriesOf, layOutEntries } from "./entry-list.ts";
import { emptyArchive } from "./index.ts";
import { type UnpackOptions, unpackArchive } from "./unpack.ts";
import { ARCHIVE_WORKER, type ArchiveFile, nameInProgram } from "./worker.ts";

const UNPACKING_SHARE = 0.25;

interface PackRequest {
  target: string;
  password?: string;
  /** Of the archive that the data comes from, to name it if that proves damaged. */
  format?: string;
}

/** `places` are the files that the entries' data lies in, as name → path. */
async function pack(
  workspace: Workspace,
  list: EntryList,
  places: Record<string, string>,
  request: PackRequest,
): Promise<string> {
  const output = `packed.${request.target}`;
  const files = { ...places, "entries.jsonl": list.path };
  const { folder } = await workspace.call(ARCHIVE_WORKER, { task: "pack", output, ...request }, files);
  return join(folder, output);
}

/** Gives the archive's path, and its entries as they were named in it. Only `zip` and `7z` take a password. */
export async function packFiles(
  workspace: Workspace,
  { files, folders }: { files: { name: string; path: string; size: number }[]; folders: string[] },
  target: string,
  password?: string,
): Promise<{ path: string; entries: AsyncIterable<Entry> }> {
  const stated = [
    ...folders.map((name): StatedEntry => ({ kind: "folder", name, size: 0 })),
    ...files.map(({ name, size }, index): StatedEntry => ({ kind: "file", name, size, place: { file: `${index}` } })),
  ];
  const statedPath = workspace.pathFor("stated.json");
  await writeFile(statedPath, JSON.stringify(stated));
  const list = await layOutEntries(workspace, statedPath, {});
  const places = Object.fromEntries(files.map(({ path }, index) => [index, path]));
  return { path: await pack(workspace, list, places, { target, password }), entries: entriesOf(list) };
}

/** Gives the new archive's path. Only the tar formats take links. */
export async function repackArchive(
  workspace: Workspace,
  source: ArchiveFile,
  target: string,
  options: UnpackOptions,
): Promise<string> {
  const between = (from: number, to: number): Workspace =>
    workspace.reportingTo({ progress: (fraction) => workspace.progress(from + fraction * (to - from)) });
  const { list, folder } = await unpackArchive(between(0, UNPACKING_SHARE), source, { ...options, forRepacking: true });
  if (list.contents.entries === 0) throw emptyArchive();
  const places = { [nameInProgram(source.format)]: source.path, spool: join(folder, "spool") };
  return pack(between(UNPACKING_SHARE, 1), list, places, { target, format: source.format });
}
