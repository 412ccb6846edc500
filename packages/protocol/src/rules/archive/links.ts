import type { RawEntry } from "./entry.ts";
import { partsOf, safePath } from "./safe-path.ts";

const MAX_LINK_HOPS = 40;

export interface Tree {
  leaves: Map<string, RawEntry>;
  folders: Set<string>;
}

/** Where a link leads: to an entry, to a folder, or to a path inside the tree at which there is nothing. */
export type LinkEnd = RawEntry | { kind: "missing" };

/** Follows links as a file system would. Returns undefined for one that leaves the tree or loops. */
export function resolveLink(leaf: RawEntry, { leaves, folders }: Tree): LinkEnd | undefined {
  const here = leaf.name.split("/");
  const ahead: string[] = [];
  let found: RawEntry | undefined = leaf;
  for (let hops = 0; ; ) {
    if (found?.kind === "symlink") {
      if (++hops > MAX_LINK_HOPS || !found.target || /^(?:[/\\]|[a-z]:)/i.test(found.target)) return undefined;
      here.pop();
      ahead.unshift(...partsOf(found.target));
    } else if (found) return ahead.length === 0 ? found : undefined;
    const part = ahead.shift();
    if (part === undefined) return { kind: "folder", name: here.join("/"), size: 0 };
    if (part !== "..") here.push(part);
    else if (here.pop() === undefined) return undefined;
    const path = here.join("/");
    found = leaves.get(path);
    if (!found && path && !folders.has(path)) return ahead.includes("..") ? undefined : { kind: "missing" };
  }
}

/** The target for a link to a folder. It passes through no other link, so it means the same on every system. */
export function directTarget(link: string, folder: string): string {
  const [from, to] = [partsOf(link).slice(0, -1), partsOf(folder)];
  const parting = from.findIndex((part, index) => part !== to[index]);
  const shared = parting < 0 ? from.length : parting;
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/") || ".";
}

/** Makes each hard link a file. In cpio the last of the links has the data, and in tar the first. */
export function joinHardLinks(raw: RawEntry[]): RawEntry[] {
  if (!raw.some(({ kind }) => kind === "hardlink")) return raw;
  const files = new Map<string, RawEntry>();
  const origins = raw.map((entry) => {
    const origin = entry.kind === "hardlink" ? files.get(safePath(entry.target ?? "")) : undefined;
    if (origin && entry.size > 0) Object.assign(origin, { place: entry.place, size: entry.size });
    if (origin || entry.kind === "file") files.set(safePath(entry.name), origin ?? entry);
    return origin;
  });
  return raw.map((entry, index) => (origins[index] ? { ...origins[index], name: entry.name } : entry));
}
