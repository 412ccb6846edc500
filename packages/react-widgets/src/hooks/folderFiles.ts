import { type FileWithPath, fromEvent } from "file-selector";

/** Every file under a dropped folder, in the order of their paths. */
export async function folderFiles(folder: FileSystemEntry): Promise<File[]> {
  const items = [{ kind: "file", webkitGetAsEntry: () => folder }];
  const files = (await fromEvent({ type: "drop", dataTransfer: { items } })) as FileWithPath[];
  return files
    .map((file) => Object.defineProperty(file, "webkitRelativePath", { value: file.relativePath?.slice(1) }))
    .sort((a, b) => a.webkitRelativePath.localeCompare(b.webkitRelativePath, undefined, { numeric: true }));
}
