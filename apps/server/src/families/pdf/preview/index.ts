import { join } from "node:path";
import type { PageTextReply, PreviewReply } from "@filewright/protocol";
import type { Workspace } from "../../../platform/sandbox/workspace.ts";
import { pdfProgram } from "../read/pdf-program.ts";

const PREVIEWER = pdfProgram("pdf-preview", "families/pdf/preview/preview_worker.py");

/** The size of each page as a viewer shows it, and the path of a PDF that opens without the password. */
export async function measurePages(
  workspace: Workspace,
  path: string,
  password?: string,
): Promise<Pick<PreviewReply, "pages"> & { path: string }> {
  const request = { task: "measure", password };
  const { result, folder } = await workspace.call<PreviewReply["pages"]>(PREVIEWER, request, { "file.pdf": path });
  return { pages: result, path: password ? join(folder, "unlocked.pdf") : path };
}

/** Returns the path of a JPEG. A very tall page comes out narrower than `width`. */
export async function drawPage(workspace: Workspace, path: string, page: number, width: number): Promise<string> {
  const { folder } = await workspace.call(PREVIEWER, { task: "draw", page, width }, { "file.pdf": path });
  return join(folder, "page.jpg");
}

export async function readPageText(workspace: Workspace, path: string, page: number): Promise<PageTextReply> {
  const request = { task: "read", page };
  return { lines: (await workspace.call<PageTextReply["lines"]>(PREVIEWER, request, { "file.pdf": path })).result };
}
