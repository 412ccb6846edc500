import { join } from "node:path";
import type { ConvertOptions } from "@filewright/protocol";
import { selectPages } from "@filewright/protocol/rules/page-range";
import { joinNeeds } from "../../../platform/sandbox/needs.ts";
import type { Workspace } from "../../../platform/sandbox/workspace.ts";
import { factsOf, type StagedFile } from "../../facts.ts";
import { PIKEPDF, PILLOW, PYMUPDF, pdfProgram } from "../read/pdf-program.ts";

export const PDF_EDITOR = pdfProgram("pdf-editor", "families/pdf/edit/editor_worker.py");
export const PDF_EDITOR_NEEDS = joinNeeds(PYMUPDF, PIKEPDF, PILLOW);

export interface Part {
  path: string;
  /** From 1, in the order wanted. */
  pages: number[];
  password?: string;
  /** The title of a new bookmark that contains the part's own bookmarks. */
  title?: string;
}

/** Builds one unprotected PDF from these pages, with their bookmarks, links and form fields. */
export async function assemble(workspace: Workspace, parts: Part[]): Promise<string> {
  const files = Object.fromEntries(parts.map(({ path }, index) => [`${index}.pdf`, path]));
  const { folder } = await workspace.call(PDF_EDITOR, { task: "assemble", parts }, files);
  return join(folder, "result.pdf");
}

/** Returns an unprotected PDF of the selected pages, for programs that take neither a range nor a password. */
export async function chosenPages(workspace: Workspace, file: StagedFile, options: ConvertOptions): Promise<string> {
  const pages = selectPages(options.pages, factsOf("pdf", file).pages ?? 1);
  return assemble(workspace, [{ path: file.path, pages, password: options.password }]);
}

/** Ghostscript can report success and still leave a page blank or its text garbled. */
export async function differenceBetween(
  workspace: Workspace,
  original: string,
  result: { path: string; format: "pdf" | "xps" },
): Promise<"look" | "text" | null> {
  const name = `result.${result.format}`;
  const files = { "original.pdf": original, [name]: result.path };
  return (await workspace.call<"look" | "text" | null>(PDF_EDITOR, { task: "compare", name }, files)).result;
}
