import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { ZipFile } from "yazl";
import { sourcePath } from "../../paths.ts";
import type { Workspace } from "../../sandbox/workspace.ts";

/** The styles and page of a DOCX that Pandoc writes. It takes the other parts from its own default. */
export async function writeReferenceDocument(workspace: Workspace): Promise<string> {
  const path = workspace.pathFor("reference.docx");
  const zip = new ZipFile();
  for (const part of ["styles.xml", "document.xml"]) {
    zip.addFile(sourcePath(`engines/pandoc/reference/${part}`), `word/${part}`, { compress: false });
  }
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(path));
  return path;
}
