import type { Warning } from "../../index.ts";
import type { ParsedToolOptions } from "../../tools/index.ts";
import { ServiceError } from "../errors.ts";
import { renamed } from "../output-name.ts";
import { selectPages } from "../page-range.ts";
import { checkPageTotal } from "./page-total.ts";
import { type JoinedPdf, joinedProtection } from "./protection.ts";

export interface OrganizedPage {
  /** From 0. */
  input: number;
  /** From 1. */
  page: number;
  /** Clockwise: 0, 90, 180 or 270. */
  rotate: number;
}

/** The pages of the result, in order. Throws if the options name a file or a page that does not exist. */
export function organizedPages(options: ParsedToolOptions<"organize">, pageCounts: number[]): OrganizedPage[] {
  const wanted: NonNullable<typeof options.pages> =
    options.pages ??
    pageCounts.flatMap((count, input) => selectPages(undefined, count).map((page) => ({ input, page })));
  let total = 0;
  return wanted.flatMap(({ input = 0, page: first, last = first, rotate = 0 }) => {
    const count = pageCounts[input];
    if (count === undefined) {
      const message = `There is no input ${input}: inputs count from 0, and the last is ${pageCounts.length - 1}.`;
      throw new ServiceError("invalid_request", message);
    }
    const pages = selectPages(`${first}-${last}`, count);
    total += pages.length;
    if (options.pages) checkPageTotal(total);
    return pages.map((page) => ({ input, page, rotate: (rotate + (options.rotate ?? 0) + 720) % 360 }));
  });
}

/** A job that keeps all the pages of one file in their order, and turns some, is named as a rotation. */
export function organizedName(inputName: string, pages: OrganizedPage[], pageCounts: number[]): string {
  const isWhole = pageCounts.length === 1 && pages.length === pageCounts[0];
  const keepsOrder = isWhole && pages.every(({ page }, index) => page === index + 1);
  return renamed(inputName, "pdf", keepsOrder && pages.some(({ rotate }) => rotate) ? "-rotated" : "-organized");
}

/** The index of the file whose protection the result gets, and the warnings. Files without a chosen page don't count. */
export function organizedProtection(
  files: JoinedPdf[],
  pages: OrganizedPage[],
): { protectedLike?: number; warnings: Warning[] } {
  const usedIndexes = new Set(pages.map(({ input }) => input));
  const { guarded, warnings } = joinedProtection(files.filter((_, index) => usedIndexes.has(index)));
  return { protectedLike: guarded && files.indexOf(guarded), warnings };
}
