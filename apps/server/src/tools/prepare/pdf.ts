import type { ConvertOptions } from "@filewright/protocol";
import { formatOf } from "@filewright/protocol/catalogue";
import { withInputName } from "@filewright/protocol/rules/inputs";
import { preparedProtection } from "@filewright/protocol/rules/pdf/protection";
import { cannotFit, type Goal } from "@filewright/protocol/rules/prepare/goal";
import { encodePhotos, loweredResolution, paperFor } from "@filewright/protocol/rules/prepare/photo-pages";
import PQueue from "p-queue";
import { factsOf, type StagedFile } from "../../families/facts.ts";
import { ensure } from "../../families/family.ts";
import { verifyRewritten } from "../../families/pdf/edit/verify-rewritten.ts";
import { compressPdf, removePdfLocations } from "../../families/pdf/engines/pdf-pages/compress.ts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";
import type { Work } from "../draft.ts";
import { keepProtection } from "../keep-protection.ts";
import { joinPdfs, partOf } from "../merge/join-pdfs.ts";
import { PhotoPage } from "./photo-pages.ts";
import { Source } from "./source.ts";

const AT_ONCE = 2;

const isPhoto = ({ file }: Source): boolean => formatOf(file.facts.format).kind === "raster";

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

/** Removes the locations of the photos in a PDF, and compresses it if it is too large. */
export async function fitPdf(
  workspace: Workspace,
  file: StagedFile,
  goal: Goal,
  password?: string,
): Promise<StagedFile> {
  const { maxBytes, options } = goal;
  const reopen = async (path = file.path): Promise<StagedFile> =>
    path === file.path ? file : verifyRewritten(workspace, file, { path, name: file.name, password });
  if (file.size <= maxBytes) {
    const clean = options.keep_metadata ? file : await reopen(await removePdfLocations(workspace, file, password));
    return clean.size <= maxBytes ? clean : fitPdf(workspace, clean, goal, password);
  }
  const compression = { level: "low", max_bytes: maxBytes, all_legible: true, password } as const;
  const result = await reopen(await compressPdf({ workspace, options: compression }, file));
  if (result.size > maxBytes) throw cannotFit(maxBytes, result.size);
  return result;
}

const isWholePdf = ({ file }: Source, { pages, pdfa }: ConvertOptions): boolean =>
  file.facts.format === "pdf" && !pages && !pdfa;

async function documentOf(source: Source, options: ConvertOptions): Promise<StagedFile> {
  const isReady = isWholePdf(source, options) && !factsOf("pdf", source.file).encrypted;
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
  const pdfs = documents.map(({ file }) => ({ size: file.size, hasPictures: factsOf("pdf", file).hasPictures }));
  const model = documents.find(({ source }) => source.file.facts.family !== "picture");
  const paper = paperFor(model && factsOf("pdf", model.file).paper, options);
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
    mapAtOnce,
  );
  await mapAtOnce(pictures, async ({ piece, photo }, index) => {
    piece.file = await photo.toPdf(encoded[index] ?? (await photo.best()));
  });
  loweredResolution(encoded).forEach(workspace.warn);

  const [first, ...others] = pieces;
  ensure(first, "it has no pages");
  if (others.length === 0) return first.file;
  const parts = pieces.map(({ source, file, isFirst }) => {
    const part = partOf(file, { name: source.file.name, isAlone });
    return isFirst ? part : { ...part, title: undefined };
  });
  return joinPdfs(workspace, parts, first.source.file.name);
}

/** Makes one open PDF of the sources, in their order. With several, `pages` counts the pages of them all. */
export async function combineAsPdf(work: Work, sources: Source[], goal: Goal): Promise<StagedFile> {
  const { pages, pdfa, ...common } = goal.options;
  const own = sources.length === 1 && pages ? { ...common, pages } : common;
  const last = { ...(sources.length > 1 && pages && { pages }), ...(pdfa && { pdfa }) };
  // Which photos remain after a selection is not known yet, so they keep their quality until then.
  const joined = await joinSources(work, sources, own, last.pages ? Number.POSITIVE_INFINITY : goal.maxBytes);
  return documentOf(new Source(work, joined), last);
}

/** Makes one PDF that meets the goal, with the protection of its sources. */
export async function preparePdf(work: Work, sources: Source[], goal: Goal): Promise<StagedFile> {
  const { workspace } = work;
  const files = sources.map(({ file, password }) => ({ ...file, password }));
  const { guarded, warnings } = preparedProtection(files, goal);
  warnings.forEach(workspace.warn);
  if (!guarded) return fitPdf(workspace, await combineAsPdf(work, sources, goal), goal);
  const isReady = sources.length === 1 && sources.every((source) => isWholePdf(source, goal.options));
  const pdf = isReady ? guarded : await keepProtection(workspace, await combineAsPdf(work, sources, goal), guarded);
  return fitPdf(workspace, pdf, goal, guarded.password);
}
