import type { Warning } from "@filewright/protocol";
import { warning } from "@filewright/protocol/catalogue";
import type { Entry, FileEntry, StatedEntry } from "./entry.ts";
import { partsOf, safePath, uniquePaths } from "./entry-names.ts";

const MAX_LINK_HOPS = 40;

interface Tree {
  leaves: Map<string, StatedEntry>;
  folders: Set<string>;
}

/** Follows a link as a file system would. It has no end if it leaves the tree, dangles or runs in a circle. */
function endOf(link: StatedEntry, { leaves, folders }: Tree): StatedEntry | "folder" | undefined {
  const here = link.name.split("/");
  const ahead: string[] = [];
  let found: StatedEntry | undefined = link;
  for (let hops = 0; ; ) {
    if (found?.kind === "symlink") {
      if (++hops > MAX_LINK_HOPS || !found.target || /^(?:[/\\]|[a-z]:)/i.test(found.target)) return undefined;
      here.pop();
      ahead.unshift(...partsOf(found.target));
    } else if (found) return ahead.length === 0 ? found : undefined;
    const part = ahead.shift();
    if (part === undefined) return "folder";
    if (part !== "..") here.push(part);
    else if (here.pop() === undefined) return undefined;
    const path = here.join("/");
    found = leaves.get(path);
    if (!found && path && !folders.has(path)) return undefined;
  }
}

/** Makes each hard link a file. In cpio the last of the links has the data, and in tar the first. */
function joinHardLinks(stated: StatedEntry[]): StatedEntry[] {
  if (!stated.some(({ kind }) => kind === "hardlink")) return stated;
  const files = new Map<string, StatedEntry>();
  const origins = stated.map((entry) => {
    const origin = entry.kind === "hardlink" ? files.get(safePath(entry.target ?? "")) : undefined;
    if (origin && entry.size > 0) Object.assign(origin, { place: entry.place, size: entry.size });
    if (origin || entry.kind === "file") files.set(safePath(entry.name), origin ?? entry);
    return origin;
  });
  return stated.map((entry, index) => (origins[index] ? { ...origins[index], name: entry.name } : entry));
}

/**
 * Gives every entry a safe name of its own. A link that stays inside is kept if `keepsLinks`, or else becomes a
 * copy of its file. Any other link is left out.
 */
export function layOut(stated: StatedEntry[], keepsLinks: boolean): { entries: Entry[]; warnings: Warning[] } {
  const joined = joinHardLinks(stated);
  const statedFolders = new Map(
    joined.filter(({ kind }) => kind === "folder").map((entry) => [safePath(entry.name), entry]),
  );
  statedFolders.delete("");
  const others = joined.filter(({ kind }) => kind !== "folder");
  const paths = others.map(({ name }) => safePath(name) || "unnamed");
  const folders = new Set(statedFolders.keys());
  for (const path of [...statedFolders.keys(), ...paths]) {
    for (let end = path.indexOf("/"); end > 0; end = path.indexOf("/", end + 1)) folders.add(path.slice(0, end));
  }

  const noted = { entries_renamed: [] as string[], links_copied: [] as string[], links_dropped: [] as string[] };
  const leaves = new Map<string, StatedEntry>();
  for (const [index, name] of uniquePaths(paths, folders).entries()) {
    const entry = others[index] as StatedEntry;
    if (name === entry.name) leaves.set(entry.name, entry);
    else {
      if (name !== partsOf(entry.name).join("/")) noted.entries_renamed.push(name);
      leaves.set(name, { ...entry, name });
    }
  }

  const entries: Entry[] = [...statedFolders].map(([name, { modified, mode }]) => ({
    kind: "folder",
    name,
    size: 0,
    modified,
    mode,
  }));
  for (const [name, leaf] of leaves) {
    const end = leaf.kind === "symlink" ? endOf(leaf, { leaves, folders }) : leaf;
    const file = end !== "folder" && end?.kind === "file" ? end : undefined;
    if (keepsLinks && leaf.kind === "symlink" && (file || end === "folder")) {
      entries.push({
        kind: "symlink",
        name,
        size: 0,
        modified: leaf.modified,
        target: partsOf(leaf.target ?? "").join("/") || ".",
      });
    } else if (file) {
      entries.push((file === leaf ? file : { ...file, name }) as FileEntry);
      if (file !== leaf) noted.links_copied.push(name);
    } else noted.links_dropped.push(name);
  }
  const warnings = Object.entries(noted).flatMap(([code, [name, ...rest]]) =>
    name ? warning(code as keyof typeof noted, { count: rest.length + 1, name }) : [],
  );
  return { entries, warnings };
}
