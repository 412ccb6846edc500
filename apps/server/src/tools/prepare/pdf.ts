import type { ConvertOptions } from "@filewright/protocol";
import { formatOf, warning } from "@filewright/protocol/catalogue";
import { findLargestFitting, linearAxis } from "@filewright/protocol/rules/find-largest-fitting";
import { withInputName } from "@filewright/protocol/rules/inputs";
import { PAPERS } from "@filewright/protocol/rules/picture/paper";
import PQueue from "p-queue";
import { examineResult } from "../../families/examine.ts";
import { factsOf, type StagedFile } from "../../families/facts.ts";
import { ensure } from "../../families/family.ts";
import { compressPdf, removePdfLocations } from "../../families/pdf/engines/pdf-pages/compress.ts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";
import type { Work } from "../draft.ts";
import { joinPdfs, partOf } from "../merge/join-pdfs.ts";
import { type Encoded, type Paper, PhotoPage, TOP_LEVEL } from "./photo-pages.ts";
import { cannotFit, type Goal } from "./rules.ts";
import { Source } from "./source.ts";

const AT_ONCE = 2;
/** What a PDF needs around its pictures. */
const OVERHEAD_BYTES = { file: 1000, page: 900 };
/** A photo from a phone is about as large as one of this level. */
const PHONE_LEVEL = 88;
const LEVEL_AXIS = linearAxis(0.044);
/** Where the documents need compressing too, the photos keep enough for that step to choose from. */
const SHARED_LEVEL = 52;

const isPhoto = ({ file }: Source): boolean => formatOf(file.facts.format).kind === "raster";
const totalSize = (files: { size: number }[]): number => files.reduce((sum, { size }) => sum + size, 0);

function mapAtOnce<Item, Result>(
  items: Item[],
  map: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const queue = new PQueue({ concurrency: AT_ONCE });
  const results = queue.addAll(items.map((item, index) => () => map(item, index)));
  // Work that has started must end before the job's folder is removed.
  return results.finally(() => {
    queue.clear();
    return queue.onIdle();
  });
}

function paperFor(documents: StagedFile[], { page_size }: ConvertOptions): Paper {
  const own = documents[0] && factsOf("pdf", documents[0]).paper;
  if (own && !page_size) return { ...own, turns: false };
  return { ...PAPERS[page_size ?? "a4"], turns: !own };
}

/** Encodes the photos so that they fit beside the documents. That is much quicker than compressing the joined PDF. */
async function encodePhotos(photos: PhotoPage[], documents: StagedFile[], maxBytes: number): Promise<Encoded[]> {
  const best = await mapAtOnce(photos, (photo) => photo.best());
  const fixed = totalSize(documents) + OVERHEAD_BYTES.file + OVERHEAD_BYTES.page * photos.length;
  if (photos.length === 0 || fixed + totalSize(best) <= maxBytes) return best;
  const at = async (level: number): Promise<{ encoded: Encoded[]; size: number }> => {
    const encoded = await mapAtOnce(photos, (photo) => photo.at(level));
    return { encoded, size: totalSize(encoded) };
  };
  const canShrink = documents.some((document) => factsOf("pdf", document).hasPictures);
  if (canShrink && totalSize(documents) > maxBytes / 2) return (await at(SHARED_LEVEL)).encoded;
  const from = { value: PHONE_LEVEL, size: totalSize(best) };
  const limit = Math.max(1, maxBytes - fixed);
  const found = await findLargestFitting(
    { limit, range: [0, TOP_LEVEL], axis: LEVEL_AXIS, from, closeEnough: 0.93 },
    at,
  );
  // Compressing the joined PDF would only make the photos' text unreadable.
  if (!canShrink && found.size > maxBytes) throw cannotFit(maxBytes, fixed + found.size);
  return found.encoded;
}

/** Removes the locations of the photos in a PDF, and compresses it if it is too large. */
async function fitPdf(workspace: Workspace, file: StagedFile, { maxBytes, options }: Goal): Promise<StagedFile> {
  const reopen = async (path = file.path): Promise<StagedFile> => {
    if (path === file.path) return file;
    const result = await examineResult(workspace, { path, name: file.name, format: "pdf" });
    ensure(result.facts.pages === file.facts.pages, "pages are missing from it");
    if (factsOf("pdf", file).signed) workspace.warn(warning("pdf_signature_lost"));
    return result;
  };
  if (file.size <= maxBytes) {
    const clean = options.keep_metadata ? file : await reopen(await removePdfLocations(workspace, file));
    return clean.size <= maxBytes ? clean : fitPdf(workspace, clean, { target: "pdf", maxBytes, options });
  }
  const compression = { level: "low", max_bytes: maxBytes, all_legible: true } as const;
  const result = await reopen(await compressPdf({ workspace, options: compression }, file));
  if (result.size > maxBytes) throw cannotFit(maxBytes, result.size);
  return result;
}

async function documentOf(source: Source, options: ConvertOptions): Promise<StagedFile> {
  const isReady = source.file.facts.format === "pdf" && !source.password && !options.pages && !options.pdfa;
  const [pdf, ...others] = isReady ? [source.file] : await source.convert("pdf", options);
  ensure(pdf && others.length === 0, "it did not come out as one PDF");
  return pdf;
}

async function joinSources(
  work: Work,
  sources: Source[],
  options: ConvertOptions,
  maxBytes: number,
): Promise<StagedFile> {
  const { workspace } = work;
  const isAlone = sources.length === 1;
  const filesBySource = await mapAtOnce(sources, (source, index) => {
    const read = async (): Promise<StagedFile[]> =>
      isPhoto(source) ? source.pictures(options) : [await documentOf(source, options)];
    return isAlone ? read() : withInputName(source.file, index, read);
  });
  const pieces = sources.flatMap((source, index) =>
    (filesBySource[index] ?? []).map((file, page) => ({ source, file, isFirst: page === 0 })),
  );
  const documents = pieces.filter(({ source }) => !isPhoto(source));
  const pdfs = documents.map(({ file }) => file);
  const paper = paperFor(
    documents.filter(({ source }) => source.file.facts.family !== "picture").map(({ file }) => file),
    options,
  );
  const { pages: _, ...look } = options;
  const pictures = pieces
    .filter(({ source }) => isPhoto(source))
    .map((piece) => ({
      piece,
      photo: new PhotoPage(workspace, piece.file, piece.source.file.facts.format, look, paper),
    }));
  const encoded = await encodePhotos(
    pictures.map(({ photo }) => photo),
    pdfs,
    maxBytes,
  );
  await mapAtOnce(pictures, async ({ piece, photo }, index) => {
    piece.file = await photo.toPdf(encoded[index] ?? (await photo.best()));
  });
  const lowered = encoded.flatMap(({ dpi }) => dpi ?? []);
  if (lowered.length > 0) workspace.warn(warning("pdf_resolution_lowered", { dpi: Math.min(...lowered) }));

  const [first, ...others] = pieces;
  ensure(first, "it has no pages");
  if (others.length === 0) return first.file;
  const parts = pieces.map(({ source, file, isFirst }) => {
    const part = partOf(workspace, file, { name: source.file.name, isAlone });
    return isFirst ? part : { ...part, title: undefined };
  });
  return joinPdfs(workspace, parts, first.source.file.name);
}

/** Makes one PDF of the sources, in their order. With several, `pages` counts the pages of them all. */
export async function preparePdf(work: Work, sources: Source[], goal: Goal): Promise<StagedFile> {
  const { pages, pdfa, ...common } = goal.options;
  const own = sources.length === 1 && pages ? { ...common, pages } : common;
  const last = { ...(sources.length > 1 && pages && { pages }), ...(pdfa && { pdfa }) };
  // Which photos remain after a selection is not known yet, so they keep their quality until then.
  const joined = await joinSources(work, sources, own, last.pages ? Number.POSITIVE_INFINITY : goal.maxBytes);
  return fitPdf(work.workspace, await documentOf(new Source(work, joined), last), goal);
}
