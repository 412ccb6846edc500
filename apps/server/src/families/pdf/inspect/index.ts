import { createReadStream } from "node:fs";
import { text } from "node:stream/consumers";
import type { PdfFacts } from "@filewright/protocol/rules/pdf/facts";
import { damagedFile, ServiceError } from "../../../errors.ts";
import { joinNeeds, type Needs, optionalNeeds } from "../../../platform/sandbox/needs.ts";
import type { WarmProgram } from "../../../platform/sandbox/warm-program.ts";
import type { Workspace } from "../../../platform/sandbox/workspace.ts";
import { surveyArchive } from "../../archive/inspect.ts";
import { ARCHIVE_NEEDS, listArchive } from "../../archive/pipeline/unpack.ts";
import type { Candidate } from "../../family.ts";
import { PYMUPDF, pdfProgram } from "../read/pdf-program.ts";
import { comicPages, isExtra } from "./comic-pages.ts";

type Findings = Partial<PdfFacts>;

/** A separate process from the converters, so that no upload or result waits for a long job. */
export const INSPECTOR: WarmProgram = {
  ...pdfProgram("pdf-inspector", "families/pdf/inspect/inspect_pages.py"),
  requestsPerProcess: 1000,
};

export const DJVU_INSPECT_NEEDS: Needs = { programs: ["djvused"], apt: ["djvulibre-bin"], brew: ["djvulibre"] };
export const INSPECT_NEEDS = joinNeeds(PYMUPDF, optionalNeeds(DJVU_INSPECT_NEEDS, ARCHIVE_NEEDS));

async function inspectPages({ path, format, password }: Candidate, { call }: Workspace): Promise<Findings> {
  const { result } = await call<Findings>(INSPECTOR, { format: format.id, password }, { file: path });
  return result;
}

async function inspectDjvu({ path, head, size }: Candidate, { run }: Workspace): Promise<Findings> {
  const declaredSize = head.readUInt32BE(8) + 12;
  if (size < declaredSize) throw damagedFile("DJVU");
  const { stdout } = await run(["djvused", "-e", "n; print-pure-txt", path]);
  const [pages, ...lines] = stdout.split("\n");
  return { pages: Number(pages), hasText: lines.some((line) => line.trim() !== "") };
}

/** PostScript is a program, so only running it counts its pages. Its comments still show whether it is cut off. */
async function inspectPostScript({ path, head, size }: Candidate): Promise<Findings> {
  const comments = head.toString("latin1");
  if (!/%%(?:Pages|BeginProlog)\b/.test(comments)) return {};
  const tail = await text(createReadStream(path, { start: Math.max(0, size - 16_384) }));
  if (!/%%(?:EOF|Trailer)|showpage\s*$/.test(tail)) throw damagedFile("PS");
  const counts = [...`${comments}\n${tail}`.matchAll(/^%%Pages: *([1-9]\d*)/gm)];
  const count = /^%%Pages: *\(atend/m.test(comments) ? counts.at(-1) : counts[0];
  return count ? { pages: Number(count[1]) } : {};
}

async function inspectComic({ path, format, password }: Candidate, workspace: Workspace): Promise<Findings> {
  const archive = { path, format: format.comicArchive ?? "", password };
  const { locked } = await surveyArchive(workspace, archive);
  if (locked) return { locked };
  const names = await listArchive(workspace, archive);
  const pages = comicPages(names.map((name) => ({ name }))).length;
  if (pages > 0) return { pages, hasExtras: names.some(isExtra) };
  throw new ServiceError("damaged_file", "This comic holds no pictures. Extract it to see what is inside.");
}

const READERS: Record<string, typeof inspectPages> = { djvu: inspectDjvu, ps: inspectPostScript };

export async function inspect(file: Candidate, workspace: Workspace): Promise<PdfFacts> {
  const read = file.format.kind === "comic" ? inspectComic : (READERS[file.format.id] ?? inspectPages);
  return { family: "pdf", format: file.format.id, ...(await read(file, workspace)) };
}
