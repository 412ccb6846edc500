import { ARCHIVE_FORMATS, warning } from "@filewright/protocol/catalogue";
import { ServiceError } from "../../errors.ts";
import { ensure, type Family } from "../family.ts";
import type { ArchiveFacts } from "./facts.ts";
import { containerOf } from "./signatures.ts";
import { ARCHIVE_NEEDS, surveyArchive } from "./worker.ts";

export function emptyArchive(): ServiceError {
  return new ServiceError("empty_file", "This archive holds no files. Choose one that has content.");
}

/** Links may have become copies, so a result can hold more than its source, but never less. */
export function ensureHolds(
  { contents }: Pick<ArchiveFacts, "contents">,
  expected: { files: number; bytes: number } | undefined,
): void {
  if (!contents || !expected) return;
  ensure(contents.files >= expected.files, `it holds ${contents.files} of ${expected.files} files`);
  ensure(contents.bytes >= expected.bytes, "its files are not whole");
}

export const archiveFamily: Family<ArchiveFacts> = {
  id: "archive",
  formats: ARCHIVE_FORMATS,
  needs: ARCHIVE_NEEDS,
  recognise: containerOf,
  // A ZIP is read from its end, and may have anything in front, such as a program that unpacks it.
  guess: ({ extension }) => (extension === "zip" ? "zip" : undefined),
  inspect: ({ path, format, password, isResult }, workspace) =>
    surveyArchive(workspace, { path, format: format.id, password }, isResult),
  refusal: ({ contents }) => (contents?.entries === 0 ? emptyArchive() : undefined),
  losses: ({ encrypted }) => (encrypted ? [warning("archive_unprotected")] : []),

  verify({ source, results }) {
    for (const { facts } of results) {
      if (source.facts.family === "archive" && facts.family === "archive") ensureHolds(facts, source.facts.contents);
    }
  },
};
