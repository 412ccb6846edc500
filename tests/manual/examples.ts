import { copyFile, mkdir } from "node:fs/promises";
import { join } from "node:path";
import sharp from "sharp";
import { fromMarkdown } from "../../apps/server/test/documents/make.ts";
import { scratchFolder } from "../../apps/server/test/programs.ts";

/** A folder with the files that the manual's examples name. */
export async function exampleFolder() {
  const folder = scratchFolder();
  await copyFile(await fromMarkdown("report.docx", "Harbour report"), join(folder, "report.docx"));
  await mkdir(join(folder, "photos/trip"), { recursive: true });
  const create = { width: 40, height: 20, channels: 4, background: "#cc000080" } as const;
  for (const name of ["logo.png", "photos/trip/pier.png"]) await sharp({ create }).toFile(join(folder, name));
  return folder;
}
