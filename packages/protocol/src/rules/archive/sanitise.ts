import { warning } from "../../catalogue.ts";
import type { Warning } from "../../index.ts";
import type { Entry, FileEntry, RawEntry } from "./entry.ts";
import { directTarget, joinHardLinks, type LinkEnd, resolveLink, type Tree } from "./links.ts";
import { PathNamer } from "./path-namer.ts";
import { partsOf, safePath } from "./safe-path.ts";
import { windowsNamer, windowsPath } from "./windows-names.ts";

function* foldersAbove(paths: string[]): Generator<string> {
  for (const path of paths) {
    for (let end = path.indexOf("/"); end > 0; end = path.indexOf("/", end + 1)) yield path.slice(0, end);
  }
}

/** One for each path, without the root. */
function foldersAmong(raw: RawEntry[]): Entry[] {
  const byName = new Map(raw.filter(({ kind }) => kind === "folder").map((entry) => [safePath(entry.name), entry]));
  byName.delete("");
  return [...byName].map(([name, { modified, mode, owner, comment }]) => ({
    kind: "folder",
    name,
    size: 0,
    modified,
    mode,
    owner,
    comment,
  }));
}

/** `renamed` leaves out the names that differ only in their separators or root. */
function treeOf(raw: RawEntry[], rawFolders: string[]): { tree: Tree; renamed: string[] } {
  const paths = raw.map(({ name }) => safePath(name) || "unnamed");
  const folders = new Set(foldersAbove([...rawFolders, ...paths]));
  for (const name of rawFolders) folders.add(name);
  const namer = new PathNamer();
  for (const path of [...rawFolders.map((name) => `${name}/`), ...paths]) namer.reserve(path);
  const leaves = new Map<string, RawEntry>();
  const renamed: string[] = [];
  for (const [index, path] of paths.entries()) {
    const name = namer.nameFile(path);
    const entry = raw[index] as RawEntry;
    if (name !== entry.name && name !== partsOf(entry.name).join("/")) renamed.push(name);
    leaves.set(name, name === entry.name ? entry : { ...entry, name });
  }
  return { tree: { leaves, folders }, renamed };
}

/** The entries that Windows needs under another name, as old → new. Valid names are assigned first. */
function namesForWindows(entries: Entry[]): Map<string, string> {
  const namer = windowsNamer();
  const requested = entries.map(({ name, kind }) => ({ name, path: windowsPath(name), isFolder: kind === "folder" }));
  for (const { path, isFolder } of requested) namer.reserve(isFolder ? `${path}/` : path);
  requested.sort((a, b) => Number(a.path !== a.name) - Number(b.path !== b.name));
  const names = requested.map(({ name, path, isFolder }) => [name, isFolder ? path : namer.nameFile(path)] as const);
  return new Map(names.filter(([old, name]) => old !== name));
}

function isFile(end: LinkEnd | undefined): end is FileEntry {
  return end?.kind === "file";
}

function warnOf(code: "entries_renamed" | "links_copied" | "links_dropped", names: string[]): Warning[] {
  return names[0] ? [warning(code, { count: names.length, name: names[0] })] : [];
}

/** Which symbolic links stay links, of those that lead nowhere outside. */
export type KeptLinks = "all" | "to_folders" | "none";

/**
 * Gives every entry a safe name of its own. A link to a file that is not kept becomes a copy, and any other is left
 * out. Don't combine `forWindows` with keeping all links: renaming would break them.
 */
export function sanitise(
  raw: RawEntry[],
  keptLinks: KeptLinks,
  forWindows = false,
): { entries: Entry[]; warnings: Warning[] } {
  const entries = foldersAmong(raw);
  const { tree, renamed } = treeOf(
    joinHardLinks(raw).filter(({ kind }) => kind !== "folder"),
    entries.map(({ name }) => name),
  );
  const copied: string[] = [];
  const dropped: string[] = [];
  for (const [name, leaf] of tree.leaves) {
    const end = leaf.kind === "symlink" ? resolveLink(leaf, tree) : leaf;
    const keep = (target: string): unknown =>
      entries.push({ kind: "symlink", name, size: 0, modified: leaf.modified, owner: leaf.owner, target });
    if (keptLinks === "all" && leaf.kind === "symlink" && end && end.kind !== "special" && end.kind !== "hardlink") {
      keep(partsOf(leaf.target ?? "").join("/") || ".");
    } else if (keptLinks === "to_folders" && end?.kind === "folder") {
      const onDisk = (path: string): string => (forWindows && path ? windowsPath(path) : path);
      keep(directTarget(onDisk(name), onDisk(end.name)));
    } else if (isFile(end)) {
      entries.push({ ...end, name });
      if (end !== leaf) copied.push(name);
    } else dropped.push(name);
  }
  const changes = namesForWindows(forWindows ? entries : []);
  const finalName = (name: string): string => changes.get(name) ?? name;
  for (const entry of entries) entry.name = finalName(entry.name);
  const warnings = [
    ...warnOf("entries_renamed", [...new Set([...renamed, ...changes.keys()])].map(finalName)),
    ...warnOf("links_copied", copied.map(finalName)),
    ...warnOf("links_dropped", dropped),
  ];
  // Two folders may have become one.
  return {
    entries: changes.size > 0 ? [...new Map(entries.map((entry) => [entry.name, entry])).values()] : entries,
    warnings,
  };
}
