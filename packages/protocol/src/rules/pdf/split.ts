import { warning } from "../../catalogue.ts";
import type { Warning } from "../../index.ts";
import type { ParsedToolOptions } from "../../tools/index.ts";
import { ServiceError } from "../errors.ts";
import { numberedSuffix, renamed } from "../output-name.ts";
import { listPages, selectPages } from "../page-range.ts";
import type { PdfFacts } from "./facts.ts";
import { type EditLosses, editingLosses } from "./losses.ts";
import { checkPageTotal } from "./page-total.ts";

type SplitOptions = ParsedToolOptions<"split">;

const MAX_TITLE_LENGTH = 50;

export function checkOneWayToSplit({ ranges, every, by_bookmarks, max_bytes }: SplitOptions): void {
  if ([ranges, every, by_bookmarks, max_bytes].filter(Boolean).length <= 1) return;
  throw new ServiceError("invalid_request", "Give only one of “ranges”, “every”, “by_bookmarks” and “max_bytes”.", {
    visitor_text: "Choose only one way to split.",
  });
}

/** The page numbers of each part. Undefined where they depend on the file's bookmarks or size. */
export function plannedParts(options: SplitOptions, pageCount: number): number[][] | undefined {
  if (options.by_bookmarks || options.max_bytes) return undefined;
  const { every = 1 } = options;
  const starts = Array.from({ length: Math.ceil(pageCount / every) }, (_, index) => index * every + 1);
  let total = 0;
  return (options.ranges ?? starts.map((start) => `${start}-${Math.min(start + every - 1, pageCount)}`)).map(
    (range) => {
      const pages = selectPages(range, pageCount);
      total += pages.length;
      if (options.ranges) checkPageTotal(total);
      return pages;
    },
  );
}

export interface WrittenPart extends EditLosses {
  size: number;
  pages: number[];
  /** Of the bookmark at which it starts. */
  title?: string | null;
}

export function partName(inputName: string, index: number, parts: WrittenPart[]): string {
  const title = parts[index]?.title?.replace(/[\s:*?"<>|]+/g, " ").trim();
  const label = title && [...title].slice(0, MAX_TITLE_LENGTH).join("");
  return renamed(inputName, "pdf", numberedSuffix(index, Math.max(parts.length, 2), label));
}

export function splitLosses({ signed }: PdfFacts, { max_bytes }: SplitOptions, parts: WrittenPart[]): Warning[] {
  const tooLarge = parts.filter(({ size }) => max_bytes && size > max_bytes).flatMap(({ pages }) => pages);
  return [
    ...(signed ? [warning("pdf_signature_lost")] : []),
    ...editingLosses(parts),
    ...(tooLarge.length > 0 ? [warning("page_too_large", { pages: listPages(tooLarge) })] : []),
  ];
}
