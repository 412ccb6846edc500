import { ServiceError } from "@filewright/protocol/rules/errors";
import { selectPages } from "@filewright/protocol/rules/page-range";
import { chaptersOf } from "./bookmarks.ts";
import { choose, type Draft, draftFromPages, wholeOf } from "./save.ts";
import type { Source } from "./source.ts";

/** `title` is that of the bookmark at which it starts. */
export type PartDraft = Draft & { title?: string | null };

/** Each part keeps the file's protection. The pages count from 1. */
function draftOf(source: Source, pages: number[]): Promise<Draft> {
  return draftFromPages(
    pages.map((page) => choose(source, page)),
    source.pdf.protection,
  );
}

export async function* partsByRanges(source: Source, ranges: number[][]): AsyncGenerator<PartDraft> {
  for (const pages of ranges) yield draftOf(source, pages);
}

export async function* partsByBookmarks(source: Source): AsyncGenerator<PartDraft> {
  const chapters = chaptersOf(source);
  if (chapters.length === 0) {
    const message = "This PDF has no bookmarks to split at. Split it by ranges or by a count of pages.";
    throw new ServiceError("invalid_request", message, { reason: "no_bookmarks", visitor_text: message });
  }
  const { length } = source.pages;
  for (const [at, { page, title }] of chapters.entries()) {
    const last = (chapters[at + 1]?.page ?? length + 1) - 1;
    yield { ...(await draftOf(source, selectPages(`${page}-${last}`, length))), title };
  }
}

/** Parts share fonts and pictures, so only writing one shows its size. A single page may be over the limit. */
export async function* partsBySize(source: Source, limit: number): AsyncGenerator<PartDraft> {
  let count = 1;
  for (let rest = wholeOf(source); rest.length > 0; rest = rest.slice(count)) {
    let longest: Draft | undefined;
    let [fits, tooMany] = [0, rest.length + 1];
    // It starts at the length of the part before, in growing steps, and halves once the limit is enclosed.
    for (let step = 1; tooMany - fits > 1; step *= 2) {
      count = Math.max(fits + 1, Math.min(count, tooMany - 1));
      const attempt = await draftFromPages(rest.slice(0, count), source.pdf.protection);
      if (attempt.size <= limit || count === 1) longest = attempt;
      if (attempt.size <= limit) fits = count;
      else tooMany = count;
      count = tooMany > rest.length ? fits + step : Math.max(tooMany - step, (fits + tooMany) >> 1);
    }
    count = Math.max(fits, 1);
    if (longest) yield longest;
  }
}
