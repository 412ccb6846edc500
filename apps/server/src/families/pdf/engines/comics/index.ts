import { join } from "node:path";
import { Readable } from "node:stream";
import { formatOf, PDF_FORMATS, splitName } from "@filewright/protocol/catalogue";
import { selectPages } from "@filewright/protocol/rules/page-range";
import { joinNeeds } from "../../../../platform/sandbox/needs.ts";
import { repackArchive } from "../../../archive/pipeline/pack.ts";
import {
  ARCHIVE_NEEDS,
  type ArchiveFile,
  type ExtractedFile,
  extractArchive,
} from "../../../archive/pipeline/unpack.ts";
import { type Engine, LOSS, type Step, type StepOutput } from "../../../engine.ts";
import { comicPages } from "../../inspect/comic-pages.ts";
import { PILLOW, PYMUPDF, pdfProgram } from "../../read/pdf-program.ts";

const COMIC_WORKER = pdfProgram("comics", "families/pdf/engines/comics/comic_worker.py");
const COMICS = PDF_FORMATS.filter(({ kind }) => kind === "comic").map(({ id }) => id);

function archiveOf({ input, options }: Step): ArchiveFile {
  return { path: input.path, format: formatOf(input.facts.format).comicArchive ?? "", password: options.password };
}

async function repack(step: Step): Promise<StepOutput[]> {
  const { input, target, workspace } = step;
  const format = target.comicArchive ?? "";
  return [{ path: await repackArchive(workspace, archiveOf(step), format, { name: input.name }) }];
}

async function toPdf(step: Step): Promise<StepOutput[]> {
  const { input, options, workspace } = step;
  const files = await extractArchive(workspace.reportingTo({ progress() {} }), archiveOf(step), { name: input.name });
  const pages = comicPages<ExtractedFile>(await Readable.from(files).toArray());
  const paths = selectPages(options.pages, pages.length).map((number) => pages[number - 1]?.path ?? "");
  const request = {
    count: paths.length,
    format: input.facts.format.toUpperCase(),
    title: splitName(input.name).stem,
    maxMegapixels: workspace.settings.FILEWRIGHT_MAX_MEGAPIXELS,
  };
  const { folder } = await workspace.call(COMIC_WORKER, request, Object.fromEntries(paths.entries()));
  return [{ path: join(folder, "result.pdf") }];
}

export const comicsEngine: Engine = {
  id: "comics",
  name: "libarchive and MuPDF",
  licence: "BSD-2-Clause AND AGPL-3.0-or-later",
  needs: joinNeeds(ARCHIVE_NEEDS, PYMUPDF, PILLOW),
  routes: [
    { from: COMICS, to: ["pdf"], loss: LOSS.none, options: ["pages", "password"], warm: COMIC_WORKER, convert: toPdf },
    { from: COMICS, to: ["cbz", "cb7", "cbt"], loss: LOSS.none, options: ["password"], convert: repack },
  ],
};
