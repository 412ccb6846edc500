import { warning } from "@filewright/protocol/catalogue";
import type { Workspace } from "../../../platform/sandbox/workspace.ts";
import { examineResult } from "../../examine.ts";
import { factsOf, type StagedFile } from "../../facts.ts";
import { ensure } from "../../family.ts";

interface Rewritten {
  path: string;
  name: string;
  /** Opens the result. */
  password?: string;
}

/**
 * Reopens a PDF that was saved with all the pages of `source`, and checks their count.
 * Warns of the signature that it broke, and of protection that it no longer has.
 */
export async function verifyRewritten(workspace: Workspace, source: StagedFile, file: Rewritten): Promise<StagedFile> {
  const result = await examineResult(workspace, { ...file, format: "pdf" });
  const [before, after] = [factsOf("pdf", source), factsOf("pdf", result)];
  ensure(!after.locked, "its password does not open it");
  ensure(after.pages === before.pages, `it has ${after.pages} pages instead of ${before.pages}`);
  if (before.signed) workspace.warn(warning("pdf_signature_lost"));
  if (before.encrypted && !after.encrypted) workspace.warn(warning("pdf_protection_removed"));
  return result;
}
