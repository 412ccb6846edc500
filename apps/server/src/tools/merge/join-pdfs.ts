import { splitName } from "@filewright/protocol/catalogue";
import { selectPages } from "@filewright/protocol/rules/page-range";
import { examineResult } from "../../families/examine.ts";
import { factsOf, type StagedFile } from "../../families/facts.ts";
import { ensure } from "../../families/family.ts";
import { assemble, type Part } from "../../families/pdf/edit/index.ts";
import { dynamicForm, savingLosses } from "../../families/pdf/losses.ts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";

interface Selection {
  /** The input's name, for its bookmark. */
  name: string;
  isAlone: boolean;
  range?: string;
  password?: string;
}

/** The selected pages of a PDF. Reports what they lose when they are joined with others. */
export function partOf(workspace: Workspace, pdf: StagedFile, { name, isAlone, range, password }: Selection): Part {
  const facts = factsOf("pdf", pdf);
  if (facts.isDynamicForm) throw dynamicForm();
  savingLosses(facts).forEach(workspace.warn);
  const title = isAlone ? undefined : splitName(name).stem;
  return { path: pdf.path, pages: selectPages(range, facts.pages ?? 1), password, title };
}

export async function joinPdfs(workspace: Workspace, parts: Part[], name: string): Promise<StagedFile> {
  const result = await examineResult(workspace, { path: await assemble(workspace, parts), name, format: "pdf" });
  const expected = parts.reduce((sum, { pages }) => sum + pages.length, 0);
  ensure(result.facts.pages === expected, `it has ${result.facts.pages} pages instead of ${expected}`);
  return result;
}
