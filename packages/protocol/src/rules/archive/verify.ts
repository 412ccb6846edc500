import { ensure, ServiceError } from "../errors.ts";
import type { ArchiveFacts } from "./facts.ts";

export function emptyArchive(): ServiceError {
  return new ServiceError("empty_file", "This archive holds no files. Choose one that has content.");
}

/** Links may have become copies, so a result can contain more than its source, but never less. */
export function ensureContains(
  { contents }: Pick<ArchiveFacts, "contents">,
  expected: { files: number; bytes: number } | undefined,
): void {
  if (!contents || !expected) return;
  ensure(contents.files >= expected.files, `it holds ${contents.files} of ${expected.files} files`);
  ensure(contents.bytes >= expected.bytes, "its files are not whole");
}
