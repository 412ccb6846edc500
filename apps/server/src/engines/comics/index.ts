import { join } from "node:path";
import { splitName } from "@filewright/protocol/catalogue";
import type { Entry } from "../../families/archive/entry.ts";
import { packArchive } from "../../families/archive/pack.ts";
import { unpackArchive } from "../../families/archive/unpack.ts";
import { ARCHIVE_NEEDS } from "../../families/archive/worker.ts";
import { selectPages } from "../../families/page-range.ts";
import { PDF_EDITOR, PDF_EDITOR_NEEDS } from "../../families/pdf/assemble.ts";
import { ARCHIVE_OF_COMIC, comicPages } from "../../families/pdf/comic-pages.ts";
import { joinNeeds } from "../../sandbox/needs.ts";
import { type Engine, LOSS, type Step, type StepOutput } from "../engine.ts";

const COMICS = Object.keys(ARCHIVE_OF_COMIC);

function unpack({ input, options, workspace }: Step): Promise<Entry[]> {
  const archive = { path: input.path, format: ARCHIVE_OF_COMIC[input.facts.format] ?? "", password: options.password };
  return unpackArchive(workspace.reportingTo({ progress() {} }), archive, { name: input.name });
}

async function repack(step: Step): Promise<StepOutput[]> {
  return [{ path: await packArchive(step.workspace, await unpack(step), ARCHIVE_OF_COMIC[step.target.id] ?? "") }];
}

async function toPdf(step: Step): Promise<StepOutput[]> {
  const { input, options, workspace } = step;
  const pages = comicPages((await unpack(step)).filter((entry) => entry.kind === "file"));
  const paths = selectPages(options.pages, pages.length).map((number) => pages[number - 1]?.path ?? "");
  const request = {
    task: "bind_comic",
    count: paths.length,
    format: input.facts.format.toUpperCase(),
    title: splitName(input.name).stem,
    maxMegapixels: workspace.settings.FILEWRIGHT_MAX_MEGAPIXELS,
  };
  const { folder } = await workspace.call(PDF_EDITOR, request, Object.fromEntries(paths.entries()));
  return [{ path: join(folder, "result.pdf") }];
}

export const comicsEngine: Engine = {
  id: "comics",
  name: "libarchive and MuPDF",
  licence: "BSD-2-Clause AND AGPL-3.0-or-later",
  needs: joinNeeds(ARCHIVE_NEEDS, PDF_EDITOR_NEEDS),
  routes: [
    { from: COMICS, to: ["pdf"], loss: LOSS.none, options: ["pages", "password"], warm: PDF_EDITOR, convert: toPdf },
    { from: COMICS, to: ["cbz", "cb7", "cbt"], loss: LOSS.none, options: ["password"], convert: repack },
  ],
};
