import type { ConvertOptions } from "@filewright/protocol";
import { formatOf } from "@filewright/protocol/catalogue";
import { ensure, ServiceError } from "@filewright/protocol/rules/errors";
import { withInputName } from "@filewright/protocol/rules/inputs";
import type { PdfFacts } from "@filewright/protocol/rules/pdf/facts";
import { dynamicForm, losses, rearranges } from "@filewright/protocol/rules/pdf/losses";
import { preparedProtection } from "@filewright/protocol/rules/pdf/protection";
import type { Goal } from "@filewright/protocol/rules/prepare/goal";
import { encodePhotos, loweredResolution, paperFor } from "@filewright/protocol/rules/prepare/photo-pages";
import { needsServer } from "../../errors.ts";
import type { KnownFile } from "../../families/family.ts";
import { inspectPdf } from "../../families/pdf/inspect.ts";
import { joinPdfs, openKnown } from "../../families/pdf/join.ts";
import { keepPages } from "../../families/pdf/keep-pages.ts";
import { isPicture } from "../../families/picture/inspect.ts";
import { writePdf } from "../../families/picture/pdf/write-pdf.ts";
import { hasLocation } from "./pdf-location.ts";
import { type EncodedPage, PhotoPage } from "./photo-page.ts";
import { pagesOf } from "./picture.ts";
import { type Source, tooLargeHere, type Work } from "./source.ts";

type Document = KnownFile<PdfFacts>;

async function opened(content: Blob, name: string): Promise<Document> {
  return { content, name, facts: await inspectPdf(content) };
}

async function documentOf(work: Work, source: Source, pages?: string): Promise<Document> {
  const { password, name } = source;
  const { facts } = source as Document;
  if (!facts.encrypted && !pages) return source as Document;
  if (facts.isDynamicForm && rearranges(facts, pages)) throw dynamicForm();
  losses(facts, formatOf("pdf"), {}).forEach(work.warn);
  return opened(await keepPages(source, { pages, password }, work, () => undefined), name);
}

async function refuseIfLocated(pdf: Source, { keep_metadata }: ConvertOptions): Promise<void> {
  if (!keep_metadata && (await hasLocation(pdf, pdf.password))) throw needsServer("Removing the location from a PDF");
}

async function inTurn<Item, Result>(
  items: Item[],
  map: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const [index, item] of items.entries()) results.push(await map(item, index));
  return results;
}

async function joinSources(
  work: Work,
  sources: Source[],
  options: ConvertOptions,
  maxBytes: number,
): Promise<Document> {
  const { pages, ...look } = options;
  const eachSource = <Result>(read: (source: Source) => Promise<Result>): Promise<Result[]> =>
    inTurn(sources, (source, index) =>
      sources.length === 1 ? read(source) : withInputName(source, index, () => read(source)),
    );

  const documents = await eachSource(async (source) => {
    if (isPicture(source)) return undefined;
    const document = await documentOf(work, source, pages);
    await refuseIfLocated(document, options);
    return document;
  });
  const sizes = documents.flatMap((document) => (document ? { size: document.content.size } : []));
  // Only a server compresses the documents.
  if (sources.some(isPicture) && sizes.reduce((sum, { size }) => sum + size, 0) > maxBytes) throw tooLargeHere("pdf");

  const paper = paperFor(documents.find(Boolean)?.facts.paper, options);
  const photos = await eachSource(async (source) => {
    if (!isPicture(source)) return [];
    return (await pagesOf(source, pages)).map((page) => new PhotoPage(work, page, source.facts, look, paper));
  });
  const encoded = await encodePhotos<EncodedPage>(photos.flat(), sizes, maxBytes, inTurn).catch((error: unknown) => {
    throw sizes.length > 0 && error instanceof ServiceError && error.params?.reason === "cannot_fit"
      ? tooLargeHere("pdf")
      : error;
  });
  loweredResolution(encoded).forEach(work.warn);
  work.workbench.clear();

  const parts = await inTurn(sources, async ({ name }, index) => ({
    file: documents[index] ?? (await opened(writePdf(encoded.splice(0, photos[index]?.length)), name)),
  }));
  const [first, ...others] = parts;
  ensure(first, "it has no pages");
  return others.length === 0 ? first.file : opened(await joinPdfs(parts, first.file.name, work), first.file.name);
}

/** Makes one open PDF of the sources, in their order. With several, `pages` counts the pages of them all. */
export async function combineAsPdf(work: Work, sources: Source[], { options, maxBytes }: Goal): Promise<Document> {
  const { pages, ...common } = options;
  const selectsLast = sources.length > 1 && pages;
  // Which photos remain after a selection is not known yet, so they keep their quality.
  const joined = await joinSources(
    work,
    sources,
    selectsLast ? common : options,
    selectsLast ? Number.POSITIVE_INFINITY : maxBytes,
  );
  return selectsLast ? documentOf(work, joined, pages) : joined;
}

async function protectedPdf(work: Work, sources: Source[], goal: Goal, guarded: Source): Promise<Blob> {
  if (sources.length === 1 && !goal.options.pages) {
    await refuseIfLocated(guarded, goal.options);
    return guarded.content;
  }
  const { protection } = (await openKnown(guarded, guarded.password)).pdf;
  return keepPages(await combineAsPdf(work, sources, goal), {}, work, () => protection);
}

/** Makes one PDF that meets the goal, with the protection of its sources. */
export async function preparePdf(work: Work, sources: Source[], goal: Goal): Promise<Blob> {
  const { guarded, warnings } = preparedProtection(sources, goal);
  warnings.forEach(work.warn);
  const result = guarded
    ? await protectedPdf(work, sources, goal, guarded)
    : (await combineAsPdf(work, sources, goal)).content;
  if (result.size > goal.maxBytes) throw tooLargeHere("pdf");
  return result;
}
