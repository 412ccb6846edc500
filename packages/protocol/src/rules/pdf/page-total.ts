import { ServiceError } from "../errors.ts";

const MAX_PAGES = 100_000;

/** Ranges may repeat pages, so a small file could ask for any number. */
export function checkPageTotal(total: number): void {
  if (total <= MAX_PAGES) return;
  const message = `The result would have more than ${MAX_PAGES} pages in all. Give fewer ranges.`;
  throw new ServiceError("limit_exceeded", message, { limit: "pages", max: MAX_PAGES });
}
