import { warning } from "@filewright/protocol/catalogue";
import { renamed } from "@filewright/protocol/rules/output-name";
import { listPages, selectPages } from "@filewright/protocol/rules/page-range";
import { ServiceError } from "../../errors.ts";
import { factsOf } from "../../families/facts.ts";
import { verifyRewritten } from "../../families/pdf/edit/verify-rewritten.ts";
import { redactPdf } from "../../families/pdf/engines/redaction/client.ts";
import { redactionEngine } from "../../families/pdf/engines/redaction/index.ts";
import { admitPdf, checkHasPdfPages, openPdfPages } from "../pdf-input.ts";
import { known, type Tool } from "../tool.ts";

const LIGHT_PAGES = 50;

const numbered = (indexes: number[]): string => indexes.map((index) => index + 1).join(", ");

function unproved(pages: number[]): ServiceError {
  const remedy = pages.length > 0 ? "Cover the place with an area." : "Print the file to a new PDF, and redact that.";
  const place = pages.length > 0 ? `on these pages: ${listPages(pages)}` : "outside the pages' text";
  const message = `The result was withheld because a second check failed ${place}. ${remedy}`;
  const params = pages.length > 0 ? { reason: "unredacted_pages", pages: listPages(pages) } : undefined;
  return new ServiceError("conversion_failed", message, params ?? { reason: "unredacted" });
}

export const redactTool: Tool<"redact"> = {
  name: "redact",
  engines: [redactionEngine],
  checkInput: checkHasPdfPages,

  admit({ inputs, options: { texts, areas, keep, password } }) {
    const cost = admitPdf(inputs[0], password);
    if (!texts && !areas) throw new ServiceError("invalid_request", "Give “texts” or “areas” to remove.");
    if (keep?.some(({ text }) => text >= (texts?.length ?? 0)))
      throw new ServiceError(
        "invalid_request",
        "The option “keep” names a text that “texts” lacks. They count from 0.",
      );
    const { hasPictures, pages = Number.POSITIVE_INFINITY } = factsOf("pdf", known(inputs[0]));
    return texts && (hasPictures || pages > LIGHT_PAGES) ? "heavy" : cost;
  },

  async run({ inputs, options, workspace }) {
    const { password, areas = [], keep = [] } = options;
    const source = await openPdfPages(workspace, inputs[0], password);
    for (const { page } of [...areas, ...keep]) selectPages(String(page), source.facts.pages ?? 1);
    const names = [renamed(source.name, "pdf", "-redacted"), "redacted.pdf", "file.pdf"];
    const { path, name, failedPages, ...report } = await redactPdf(workspace, source.path, options, names);
    if (failedPages) throw unproved(failedPages);
    const result = await verifyRewritten(workspace, source, { path, name, password });

    const { unmatched, unread, pagesWithPictures, removedFiles, removedNotes, dropsXfa } = report;
    const warnings = [
      unmatched.length > 0 && warning("redaction_no_match", { numbers: numbered(unmatched) }),
      unread.length > 0 && warning("redaction_script_unread", { numbers: numbered(unread) }),
      removedFiles > 0 && warning("redaction_attachments_removed", { count: removedFiles }),
      removedNotes > 0 && warning("redaction_notes_removed", { count: removedNotes }),
      dropsXfa && warning("pdf_form_logic_lost"),
      pagesWithPictures.length > 0 && warning("redaction_pictures_read", { pages: listPages(pagesWithPictures) }),
    ];
    for (const each of warnings) if (each) workspace.warn(each);
    return [{ path: result.path, name, format: "pdf" }];
  },
};
