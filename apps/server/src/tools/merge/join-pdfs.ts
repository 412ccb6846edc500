import { savingLosses } from "@filewright/protocol/rules/pdf/losses";
import { mergedPart, type Selection } from "@filewright/protocol/rules/pdf/merge";
import { examineResult } from "../../families/examine.ts";
import { factsOf, type StagedFile } from "../../families/facts.ts";
import { ensure } from "../../families/family.ts";
import { assemble, type Part } from "../../families/pdf/edit/index.ts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";

/** The selected pages of a PDF. Reports what they lose when they are joined with others. */
export function partOf(workspace: Workspace, pdf: StagedFile, selection: Selection): Part {
  const facts = factsOf("pdf", pdf);
  savingLosses(facts).forEach(workspace.warn);
  return { path: pdf.path, password: selection.password, ...mergedPart(facts, selection) };
}

export async function joinPdfs(workspace: Workspace, parts: Part[], name: string): Promise<StagedFile> {
  const result = await examineResult(workspace, { path: await assemble(workspace, parts), name, format: "pdf" });
  const expected = parts.reduce((sum, { pages }) => sum + pages.length, 0);
  ensure(result.facts.pages === expected, `it has ${result.facts.pages} pages instead of ${expected}`);
  return result;
}
