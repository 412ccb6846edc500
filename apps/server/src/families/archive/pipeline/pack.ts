import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { formatOf } from "@filewright/protocol/catalogue";
import type { Entry, RawEntry } from "@filewright/protocol/rules/archive/entry";
import type { Contents } from "@filewright/protocol/rules/archive/facts";
import { emptyArchive, ensureContains } from "@filewright/protocol/rules/archive/verify";
import type { Workspace } from "../../../platform/sandbox/workspace.ts";
import { ensure } from "../../family.ts";
import { ARCHIVE_WORKER, type ArchiveFile, nameInWorker } from "../engines/archives/client.ts";
import { type EntryList, entriesOf, sanitiseEntries } from "../entries/entry-list.ts";
import { type UnpackOptions, unpackArchive } from "./unpack.ts";

const UNPACKING_SHARE = 0.25;
/** An entry's header and its padding, at most. */
const TAR_ENTRY_BYTES = 1024;

interface PackRequest {
  target: string;
  password?: string;
  /** The source archive's format, for the error if it is damaged. */
  format?: string;
}

interface Check {
  /** The first entry that is missing or incomplete. */
  missing: string | null;
  verifyMs: number;
}

/** Inspection only counts entries, and stops early in a long compressed stream. This looks for each entry. */
async function check(workspace: Workspace, { path, format, password }: ArchiveFile, list: EntryList): Promise<Check> {
  const started = performance.now();
  const name = nameInWorker(format);
  // 7-Zip adds an entry for each folder that a path implies.
  const request = { task: "find_missing", path: name, format, password, maxEntries: Number.MAX_SAFE_INTEGER };
  const files = { [name]: path, "entries.jsonl": list.path };
  const { result: missing } = await workspace.call<string | null>(ARCHIVE_WORKER, request, files);
  return { missing, verifyMs: performance.now() - started };
}

/** `places` are the files that contain the entries' data, as name → path. */
async function pack(
  workspace: Workspace,
  list: EntryList,
  places: Record<string, string>,
  request: PackRequest,
): Promise<string> {
  const output = `packed.${request.target}`;
  const files = { ...places, "entries.jsonl": list.path };
  const task = formatOf(request.target).archive?.compressedTar ? "pack_and_check" : "pack";
  const body = { task, output, tarBytes: list.contents.bytes + list.contents.entries * TAR_ENTRY_BYTES, ...request };
  const { result, folder } = await workspace.call<Check | null>(ARCHIVE_WORKER, body, files);
  const path = join(folder, output);
  const { missing, verifyMs } =
    result ?? (await check(workspace, { path, format: request.target, password: request.password }, list));
  ensure(missing === null, `“${missing}” is missing from it, or not whole`);
  workspace.note({ verifyMs });
  return path;
}

/** Returns the archive's path, and its entries as they were named in it. Only `zip` and `7z` take a password. */
export async function packFiles(
  workspace: Workspace,
  raw: RawEntry[],
  files: { path: string }[],
  target: string,
  password?: string,
): Promise<{ path: string; entries: AsyncIterable<Entry> }> {
  const rawPath = workspace.pathFor("raw-entries.json");
  await writeFile(rawPath, JSON.stringify(raw));
  const list = await sanitiseEntries(workspace, rawPath, { forWindows: formatOf(target).archive?.windowsNames });
  const places = Object.fromEntries(files.map(({ path }, index) => [index, path]));
  return { path: await pack(workspace, list, places, { target, password }), entries: entriesOf(list) };
}

/** Returns the new archive's path. Only `zip` and `7z` take a password. */
export async function repackArchive(
  workspace: Workspace,
  source: ArchiveFile,
  target: string,
  { password, ...options }: Pick<UnpackOptions, "name" | "encoding"> & Pick<PackRequest, "password">,
  surveyed?: Contents,
): Promise<string> {
  const between = (from: number, to: number): Workspace =>
    workspace.reportingTo({ progress: (fraction) => workspace.progress(from + fraction * (to - from)) });
  const { list, folder } = await unpackArchive(between(0, UNPACKING_SHARE), source, {
    ...options,
    expectedBytes: surveyed?.bytes,
    forWindows: formatOf(target).archive?.windowsNames,
    // ZIP and 7z are often unpacked on Windows, where a copy of a file works and a link does not.
    keptLinks: formatOf(target).archive?.links ? "all" : "to_folders",
    forRepacking: true,
  });
  if (list.contents.entries === 0) throw emptyArchive();
  ensureContains(list, surveyed);
  const places = {
    [nameInWorker(source.format)]: source.path,
    spool: join(folder, "spool"),
    comment: join(folder, "comment"),
  };
  return pack(between(UNPACKING_SHARE, 1), list, places, { target, password, format: source.format });
}
