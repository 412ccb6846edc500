import { formatOf } from "@filewright/protocol/catalogue";
import { selectPages } from "@filewright/protocol/rules/page-range";
import { ensure, type Outcome } from "../family.ts";

/** Kinds whose pages match the source's one for one. Text flows, so its pages may differ. */
const PAGED_KINDS = ["pdf", "comic", "raster", "vector", "slides"];

export function verify({ source: { facts }, results, options }: Outcome): void {
  // A PostScript file's page count comes from a comment, which may be wrong.
  if (facts.family !== "pdf" || !facts.pages || facts.format === "ps") return;
  if (!results.every((result) => PAGED_KINDS.includes(formatOf(result.facts.format).kind))) return;
  const expected = selectPages(options.pages, facts.pages).length;
  const found = results.reduce((sum, result) => sum + (result.facts.pages ?? 1), 0);
  ensure(found === expected, `it has ${found} pages instead of ${expected}`);
}
