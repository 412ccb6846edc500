interface BaseEntry {
  /** Its path inside the archive. */
  name: string;
  size: number;
  /** In seconds since 1970. */
  modified?: number;
  /** Unix permissions. */
  mode?: number;
  /** Only a TAR can hold this. */
  owner?: [uid: number, gid: number, user: string, group: string];
  /** Only a ZIP can hold this. Each character stands for one byte. */
  comment?: string;
}

/** The file, in the archive worker's folder, that contains an entry's data. The worker may add an offset. */
interface Place {
  file: string;
}

export interface FileEntry extends BaseEntry {
  kind: "file";
  place: Place;
}

/** An entry that can be packed or extracted. Its name is safe and no other entry has it. */
export type Entry = FileEntry | (BaseEntry & ({ kind: "folder" } | { kind: "symlink"; target: string }));

/** An entry as the archive lists it. Its name and target are untrusted. */
export interface RawEntry extends BaseEntry {
  kind: Entry["kind"] | "hardlink" | "special";
  place?: Place;
  target?: string;
}

export function totalSize(entries: { size: number }[]): number {
  return entries.reduce((sum, { size }) => sum + size, 0);
}
