import { ServiceError } from "./errors.ts";

/** The page numbers, from 1 and in the order written, that a validated range such as `1-3, 8-` picks. */
export function selectPages(range: string | undefined, pageCount: number): number[] {
  return (range?.trim() || "1-").split(",").flatMap((part) => {
    const [from = "", to = from] = part.split("-").map((end) => end.trim());
    const first = Number(from);
    if (first > pageCount) {
      throw new ServiceError("invalid_request", `There is no page ${first}: the file ends at page ${pageCount}.`, {
        page: first,
        pages: pageCount,
      });
    }
    const last = Math.min(Number(to || pageCount), pageCount);
    const direction = last < first ? -1 : 1;
    return Array.from({ length: Math.abs(last - first) + 1 }, (_, index) => first + index * direction);
  });
}

const MAX_PAGES_NAMED = 10;

/** The first few page numbers, for a message. */
export function listPages(pages: number[]): string {
  return [...pages.slice(0, MAX_PAGES_NAMED), ...(pages.length > MAX_PAGES_NAMED ? ["…"] : [])].join(", ");
}
