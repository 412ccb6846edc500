import { ARCHIVE_FORMATS, warning } from "@filewright/protocol/catalogue";
import type { ArchiveFacts } from "@filewright/protocol/rules/archive/facts";
import { FORMATS_WITH_PASSWORD } from "@filewright/protocol/rules/archive/packing";
import { emptyArchive, ensureContains } from "@filewright/protocol/rules/archive/verify";
import { ensure, type Family } from "../family.ts";
import { ARCHIVE_NEEDS } from "./engines/archives/client.ts";
import { surveyArchive } from "./inspect.ts";
import { containerOf } from "./recognise.ts";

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
  losses: ({ encrypted }, { id }) =>
    encrypted && !FORMATS_WITH_PASSWORD.includes(id) ? [warning("archive_unprotected")] : [],

  verify({ source, results }) {
    for (const { facts } of results) {
      if (source.facts.family !== "archive" || facts.family !== "archive") continue;
      ensureContains(facts, source.facts.contents);
      const needsPassword = source.facts.encrypted && FORMATS_WITH_PASSWORD.includes(facts.format);
      ensure(!needsPassword || facts.encrypted || facts.contents?.bytes === 0, "it has lost its password");
    }
  },
};
