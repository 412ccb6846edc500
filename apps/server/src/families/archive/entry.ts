interface Described {
  /** Its path inside the archive. */
  name: string;
  size: number;
  /** In seconds since 1970. */
  modified?: number;
  /** Unix permissions. */
  mode?: number;
}

export interface FileEntry extends Described {
  kind: "file";
  /** Where its data lies in the workspace. */
  path: string;
}

/** An entry that can be packed or handed out. Its name is safe and no other entry has it. */
export type Entry = FileEntry | (Described & ({ kind: "folder" } | { kind: "symlink"; target: string }));

/** An entry as an archive states it. Its name and target may be anything. */
export interface StatedEntry extends Described {
  kind: Entry["kind"] | "hardlink" | "special";
  path: string;
  target?: string;
}
