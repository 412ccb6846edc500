import { selectPages } from "@filewright/protocol/rules/page-range";
import { ensure, type Outcome } from "../family.ts";

export function verify({ source, results, options }: Outcome): void {
  const before = source.facts;
  if (before.family !== "document") return;
  for (const { facts: after } of results) {
    if (before.pages && after.pages && results.length === 1) {
      const wanted = selectPages(options.pages, before.pages).length;
      ensure(after.pages === wanted, `it has ${after.pages} pages instead of ${wanted}`);
    }
    if (after.family !== "document") continue;
    ensure(!(after.textless && before.has.includes("text")), "its text is missing");
    ensure((after.sheets ?? Infinity) >= (before.sheets ?? 0), "some of its sheets are missing");
  }
}
