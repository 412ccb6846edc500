import { type FileWithPath, fromEvent } from "file-selector";

const withPath = (file: File, path = ""): File =>
  Object.defineProperty(file, "webkitRelativePath", { value: path.slice(1) });

/** The folders at or under this one that contain no other folder. */
async function innermostFolders(folder: FileSystemEntry): Promise<FileSystemEntry[]> {
  const reader = (folder as FileSystemDirectoryEntry).createReader();
  const found: FileSystemEntry[][] = [];
  // A reader gives a part of the entries at each call.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return found.length ? found.flat() : [folder];
    found.push(...(await Promise.all(entries.filter(({ isDirectory }) => isDirectory).map(innermostFolders))));
  }
}

/** Only the files that are kept count, so a folder with nothing but a `.DS_Store` is empty too. */
async function emptyFoldersIn(folder: FileSystemEntry, files: File[]): Promise<File[]> {
  const filled = new Set(files.map((file) => `/${file.webkitRelativePath.replace(/\/[^/]*$/, "")}`));
  const empty = (await innermostFolders(folder)).filter(({ fullPath }) => !filled.has(fullPath));
  return empty.map(({ name, fullPath }) => withPath(new File([], name), `${fullPath}/`));
}

/** Every file under a dropped folder, and if wanted every empty folder, in the order of their paths. */
export async function folderFiles(folder: FileSystemEntry, emptyFolders?: boolean): Promise<File[]> {
  const items = [{ kind: "file", webkitGetAsEntry: () => folder }];
  const found = (await fromEvent({ type: "drop", dataTransfer: { items } })) as FileWithPath[];
  const files = found.map((file) => withPath(file, file.relativePath));
  return files
    .concat(emptyFolders ? await emptyFoldersIn(folder, files) : [])
    .sort((a, b) => a.webkitRelativePath.localeCompare(b.webkitRelativePath, undefined, { numeric: true }));
}
