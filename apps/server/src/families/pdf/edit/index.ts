import { join } from "node:path";
import type { ChaptersReply, ConvertOptions } from "@filewright/protocol";
import { selectPages } from "@filewright/protocol/rules/page-range";
import { type EditLosses, editingLosses } from "@filewright/protocol/rules/pdf/losses";
import { joinNeeds } from "../../../platform/sandbox/needs.ts";
import type { Workspace } from "../../../platform/sandbox/workspace.ts";
import { factsOf, type StagedFile } from "../../facts.ts";
import { FONTTOOLS, PIKEPDF, PILLOW, PYMUPDF, pdfProgram } from "../read/pdf-program.ts";

export const PDF_EDITOR = pdfProgram("pdf-editor", "families/pdf/edit/editor_worker.py");
export const PDF_EDITOR_NEEDS = joinNeeds(PYMUPDF, PIKEPDF, PILLOW, FONTTOOLS);

export interface SourcePdf {
  path: string;
  password?: string;
  /** The title of a new bookmark that contains the file's own bookmarks. */
  title?: string;
}

export interface Part extends SourcePdf {
  /** From 1, in the order wanted. */
  pages: number[];
}

interface Arrangement {
  files: SourcePdf[];
  /** `file` counts from 0 and `page` from 1. `rotate` is clockwise. */
  pages: { file: number; page: number; rotate?: number }[];
  /** The file whose password and restrictions the result gets. Without it, the result has none. */
  protectedLike?: number;
}

/** Builds one PDF from these pages with all that belongs to them, and compares each page with its original. */
export async function arrange(workspace: Workspace, arrangement: Arrangement): Promise<string> {
  const files = Object.fromEntries(arrangement.files.map(({ path }, index) => [`${index}.pdf`, path]));
  const { result, folder } = await workspace.call<EditLosses>(PDF_EDITOR, { task: "assemble", ...arrangement }, files);
  editingLosses([result]).forEach(workspace.warn);
  return join(folder, "result.pdf");
}

/** Builds one PDF from the pages of one file after another. It is unprotected, unless `protectedLike` names a part. */
export function assemble(workspace: Workspace, parts: Part[], protectedLike?: number): Promise<string> {
  return arrange(workspace, {
    files: parts.map(({ path, password, title }) => ({ path, password, title })),
    pages: parts.flatMap(({ pages }, file) => pages.map((page) => ({ file, page }))),
    protectedLike,
  });
}

/** Returns a copy of an unprotected PDF that has the passwords and restrictions of `model`. */
export async function copyProtection(workspace: Workspace, path: string, model: SourcePdf): Promise<string> {
  const request = { task: "copy_protection", password: model.password };
  const { folder } = await workspace.call(PDF_EDITOR, request, { "file.pdf": path, "model.pdf": model.path });
  return join(folder, "result.pdf");
}

/** The pages that a conversion's options select. */
export function selectedPart(file: StagedFile, { pages, password }: ConvertOptions): Part {
  return { path: file.path, pages: selectPages(pages, factsOf("pdf", file).pages ?? 1), password };
}

/** Returns an unprotected PDF of the selected pages, for programs that take neither a range nor a password. */
export function chosenPages(workspace: Workspace, file: StagedFile, options: ConvertOptions): Promise<string> {
  return assemble(workspace.reportingTo({ warn() {} }), [selectedPart(file, options)]);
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

/** Where a split at bookmarks would start its parts. */
export async function listChapters(workspace: Workspace, path: string): Promise<ChaptersReply["chapters"]> {
  return (await workspace.call<ChaptersReply["chapters"]>(PDF_EDITOR, { task: "list_chapters" }, { "0.pdf": path }))
    .result;
}
