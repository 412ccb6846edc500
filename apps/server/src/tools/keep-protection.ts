import { examineResult } from "../families/examine.ts";
import { factsOf, type StagedFile } from "../families/facts.ts";
import { ensure } from "../families/family.ts";
import { copyProtection, type SourcePdf } from "../families/pdf/edit/index.ts";
import type { Workspace } from "../platform/sandbox/workspace.ts";

/** The steps of a conversion pass on open PDFs. This gives the last one the passwords and restrictions of `model`. */
export async function keepProtection(workspace: Workspace, pdf: StagedFile, model: SourcePdf): Promise<StagedFile> {
  const path = await copyProtection(workspace, pdf.path, model);
  const result = await examineResult(workspace, { path, name: pdf.name, format: "pdf", password: model.password });
  const { encrypted, pages } = factsOf("pdf", result);
  ensure(encrypted && pages === pdf.facts.pages, "its protection is wrong");
  return result;
}
