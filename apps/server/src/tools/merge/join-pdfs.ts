import { mergedPart, type Selection } from "@filewright/protocol/rules/pdf/merge";
import { type JoinedPdf, joinedProtection } from "@filewright/protocol/rules/pdf/protection";
import { examineResult } from "../../families/examine.ts";
import { factsOf, type StagedFile } from "../../families/facts.ts";
import { ensure } from "../../families/family.ts";
import { assemble, type Part } from "../../families/pdf/edit/index.ts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";

export type JoinedPart = Part & JoinedPdf;

/** The selected pages of a PDF. */
export function partOf(pdf: StagedFile, selection: Selection): JoinedPart {
  const facts = factsOf("pdf", pdf);
  return { path: pdf.path, name: selection.name, password: selection.password, facts, ...mergedPart(facts, selection) };
}

export async function joinPdfs(workspace: Workspace, parts: JoinedPart[], name: string): Promise<StagedFile> {
  const { guarded, warnings } = joinedProtection(parts);
  warnings.forEach(workspace.warn);
  const path = await assemble(workspace, parts, guarded && parts.indexOf(guarded));
  const result = await examineResult(workspace, { path, name, format: "pdf", password: guarded?.password });
  const expected = parts.reduce((sum, { pages }) => sum + pages.length, 0);
  ensure(result.facts.pages === expected, `it has ${result.facts.pages} pages instead of ${expected}`);
  return result;
}
