import { mkdir, readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { type WarningCode, warning } from "@filewright/protocol/catalogue";
import { selectPages } from "@filewright/protocol/rules/page-range";
import { damagedFile, ServiceError } from "../../../../errors.ts";
import { sourcePath } from "../../../../paths.ts";
import type { Step, StepOutput } from "../../../engine.ts";
import { WORD_PACKAGES } from "../../formats.ts";
import { titleOf } from "../../output/title.ts";
import { rewrittenPath } from "../../rewrite/index.ts";
import { PAGE_FORMATS, PAGE_READER } from "./page-reader.ts";
import { writeReferenceDocument } from "./reference-document.ts";

/** Pandoc's names for formats, where they differ from our ids. */
const READERS: Record<string, string> = {
  tex: "latex",
  ...Object.fromEntries(WORD_PACKAGES.map((id) => [id, "docx"])),
};
const WRITERS: Record<string, string> = { md: "gfm+tex_math_dollars", txt: "plain", tex: "latex", docbook: "docbook5" };
const STANDALONE = ["html", "tex", "docbook", "ipynb"];
/** These writers cannot run with `--sandbox`, so they get a tree from which outside links were removed. */
const PACKAGES = ["docx", "pptx", "epub"];
/** Pandoc's exit statuses for input that it cannot parse or decode. */
const UNREADABLE = [64, 65, 92];
/** A larger allocation area halves the garbage collection time for long documents. */
const PANDOC = ["pandoc", "+RTS", "-A32m", "-RTS"];

/** Styles for the classes that the filter adds to a book's headings. Pandoc copies those classes to the sections. */
const ALIGNED_HEADINGS =
  "<style>.align-center{text-align:center}.align-right{text-align:right}section[class]{text-align:inherit}</style>";

function picturePolicy({ target, options: { pictures } }: Step): string {
  if (target.id === "md") return pictures === "omit" ? "omit" : "files";
  if (target.cannotStore?.includes("pictures")) return "drop";
  return PACKAGES.includes(target.id) ? "embed" : "embed or link";
}

/** Runs a reader, the filter and a writer. `--sandbox` stops them from following includes, frames and links. */
async function run(step: Step, args: string[], savedPictures?: string, sideFiles?: string): Promise<void> {
  const { input, target, workspace } = step;
  const { format } = input.facts;
  const env = {
    FALLBACK_TITLE: titleOf(input),
    SOURCE: WORD_PACKAGES.includes(format) ? "docx" : format,
    TARGET: target.id,
    PICTURES: picturePolicy(step),
    ...(savedPictures && { SAVED_PICTURES: savedPictures }),
    ...(sideFiles && { SIDE_FILES: sideFiles }),
  };
  const filter = `--lua-filter=${sourcePath("families/document/engines/pandoc/filters/prepare.lua")}`;
  const { status, stdout, stderr } = await workspace.run([...PANDOC, "--sandbox", filter, ...args], {
    env,
    accept: [0, ...UNREADABLE],
  });
  if (status !== 0) throw damagedFile(format.toUpperCase());
  for (const code of new Set(stdout.match(/\w+/g) as WarningCode[] | null)) {
    workspace.warn(warning(code, { format: target.id.toUpperCase() }));
  }
  if (stderr.includes("Could not load include file")) workspace.warn(warning("included_files_lost"));
}

async function writerArguments({ target, options, workspace }: Step, path: string): Promise<string[]> {
  const args = [`--to=${WRITERS[target.id] ?? target.id}`, "--wrap=none", "--mathml", `--output=${path}`];
  if (STANDALONE.includes(target.id)) args.push("--standalone");
  if (target.id === "epub") args.push(`--variable=header-includes:${ALIGNED_HEADINGS}`);
  if (target.id === "docx") args.push(`--reference-doc=${await writeReferenceDocument(workspace, options.page_size)}`);
  return args;
}

export async function convert(step: Step): Promise<StepOutput[]> {
  const { input, target, options, workspace } = step;
  const { format } = input.facts;
  const source = await rewrittenPath(workspace, input, options, "pandoc");
  const request = {
    source: format,
    target: target.id,
    pages: options.pages && selectPages(options.pages, input.facts.pages ?? 1),
    page_marks: options.page_marks,
  };
  const pages = PAGE_FORMATS.includes(format)
    ? await workspace.call(PAGE_READER, request, { input: source })
    : undefined;
  const reader = pages ? [join(pages.folder, "tree.json")] : [`--from=${READERS[format] ?? format}`, source];
  const path = workspace.pathFor(`result.${target.id}`);
  const writer = await writerArguments(step, path);
  if (PACKAGES.includes(target.id)) {
    const tree = workspace.pathFor("tree.json");
    await run(step, [...reader, `--output=${tree}`], pages?.folder);
    await workspace.run([...PANDOC, tree, ...writer]);
  } else if (target.id === "md") {
    const folder = workspace.pathFor("pictures");
    await mkdir(folder);
    await run(step, [...reader, ...writer], pages?.folder, folder);
    if (options.pictures === "omit" && (await stat(path)).size <= "\n".length) {
      const message =
        "This file has no text, so leaving out its pictures is unsupported. Embed them, or save them as files.";
      throw new ServiceError("unsupported_conversion", message);
    }
    return [{ path, sideFiles: (await readdir(folder)).map((name) => join(folder, name)) }];
  } else {
    await run(step, [...reader, ...writer], pages?.folder);
  }
  return [{ path }];
}
