import { join } from "node:path";
import type { SearchReply, SearchRequest, ToolOptions } from "@filewright/protocol";
import { MAX_MATCHES } from "@filewright/protocol/catalogue";
import type { Workspace } from "../../../../platform/sandbox/workspace.ts";
import { pdfProgram } from "../../read/pdf-program.ts";

const REDACTOR = pdfProgram("pdf-redaction", "families/pdf/engines/redaction/redaction_worker.py");

/** Texts are given by their index, so that nothing here is a secret. */
interface Redacted {
  path: string;
  /** The first of the offered names that holds none of the texts. */
  name: string;
  /** Set if the proof failed: the pages on which something is left, or none if it is left elsewhere. */
  failedPages: number[] | null;
  unmatched: number[];
  /** The texts whose script OCR cannot read. */
  unread: number[];
  pagesWithPictures: number[];
  removedFiles: number;
  removedNotes: number;
  dropsXfa: boolean;
}

/** Finds what `redactPdf` would remove from a PDF that has no password. */
export async function searchPdf(workspace: Workspace, path: string, search: SearchRequest): Promise<SearchReply> {
  const request = { task: "find", ...search, limit: MAX_MATCHES };
  return (await workspace.call<SearchReply>(REDACTOR, request, { "file.pdf": path })).result;
}

/** Removes the texts and areas, and searches the result with other readers. */
export async function redactPdf(
  workspace: Workspace,
  path: string,
  options: ToolOptions<"redact">,
  names: string[],
): Promise<Redacted> {
  const request = { task: "redact", ...options, names };
  const { result, folder } = await workspace.call<Omit<Redacted, "path">>(REDACTOR, request, { "file.pdf": path });
  return { ...result, path: join(folder, "result.pdf") };
}
