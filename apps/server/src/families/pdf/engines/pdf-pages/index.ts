import { join } from "node:path";
import { warning } from "@filewright/protocol/catalogue";
import { dynamicForm, rearranges } from "@filewright/protocol/rules/pdf/losses";
import { ServiceError } from "../../../../errors.ts";
import { joinNeeds } from "../../../../platform/sandbox/needs.ts";
import type { Workspace } from "../../../../platform/sandbox/workspace.ts";
import { type Engine, LOSS, type Step, type StepOutput } from "../../../engine.ts";
import { factsOf } from "../../../facts.ts";
import { GHOSTSCRIPT_NEEDS, ghostscript } from "../../edit/ghostscript.ts";
import { assemble, differenceBetween, PDF_EDITOR, PDF_EDITOR_NEEDS, selectedPart } from "../../edit/index.ts";
import { pdfProgram } from "../../read/pdf-program.ts";

export const PAGES_WORKER = pdfProgram("pdf-pages", "families/pdf/engines/pdf-pages/pages_worker.py");

const PDFA_FLAGS = [
  ...["-dPDFA=2", "-dPDFACompatibilityPolicy=1", "-sColorConversionStrategy=RGB", "-dAutoRotatePages=/None"],
  ...["-dPreserveAnnots=true", "-dPrinted=false"],
];

interface Completed {
  isPdfA: boolean;
  lacksTags: boolean;
}

async function toPdfA(workspace: Workspace, original: string, withTags: boolean): Promise<string> {
  const ready = await workspace.call<boolean>(
    PAGES_WORKER,
    { task: "prepare_pdfa", withTags },
    { "file.pdf": original },
  );
  // At its default resolution, Ghostscript makes a note's icon ten times as large.
  const flags = ready.result ? [...PDFA_FLAGS, "-r72"] : PDFA_FLAGS;
  const rewritten = await ghostscript(workspace, "pdfwrite", join(ready.folder, "result.pdf"), flags);
  const files = { "file.pdf": rewritten, "original.pdf": original };
  const { result, folder } = await workspace.call<Completed>(PAGES_WORKER, { task: "complete_pdfa", withTags }, files);
  if (result.lacksTags) {
    workspace.warn(warning("pdf_tags_lost"));
    return toPdfA(workspace, original, false);
  }
  const path = join(folder, "result.pdf");
  const changed = await differenceBetween(workspace, original, { path, format: "pdf" });
  if (result.isPdfA && !changed) return path;
  const cause = changed ? `without changing its ${changed}` : "because it uses features that PDF/A forbids";
  throw new ServiceError("conversion_failed", `This file cannot be made PDF/A ${cause}. Convert it without PDF/A.`, {
    reason: "file",
  });
}

async function convert({ input, options, workspace }: Step): Promise<StepOutput[]> {
  const facts = factsOf("pdf", input);
  if (facts.isDynamicForm && (options.pdfa || rearranges(facts, options.pages))) throw dynamicForm();
  const path = await assemble(workspace, [selectedPart(input, options)]);
  return [{ path: options.pdfa ? await toPdfA(workspace, path, Boolean(facts.tagged)) : path }];
}

export const pdfPagesEngine: Engine = {
  id: "pdf-pages",
  name: "pikepdf and Ghostscript",
  licence: "MPL-2.0 AND AGPL-3.0-or-later",
  needs: joinNeeds(PDF_EDITOR_NEEDS, GHOSTSCRIPT_NEEDS),
  routes: [
    {
      from: ["pdf"],
      to: ["pdf"],
      loss: LOSS.none,
      options: ["pages", "password", "pdfa"],
      finishes: ["pages", "pdfa"],
      warm: PDF_EDITOR,
      convert,
    },
  ],
};
