import { PASSAGES } from "virtual:manual-passages";
import MiniSearch from "minisearch";
import type { Passage } from "./types.ts";

const MAX_HITS = 8;
const EXCERPT_LENGTH = 140;
const LEAD_LENGTH = 40;
/** A question is found by its other words. */
const SMALL_WORDS = new Set("a an and can do does how i in is it my of on the to what with".split(" "));

export interface Hit extends Omit<Passage, "text"> {
  excerpt: string;
}

const index = new MiniSearch<Passage>({
  idField: "href",
  fields: ["page", "heading", "text"],
  // Also splits `maxBytes`, so that it finds `max_bytes` and `max-bytes`.
  tokenize: (text) => text.split(/[^\p{L}\p{N}]+|(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll})/u),
  processTerm: (term) => !SMALL_WORDS.has(term.toLowerCase()) && term.toLowerCase(),
  storeFields: ["page", "heading", "text"],
  searchOptions: {
    combineWith: "AND",
    prefix: true,
    fuzzy: (term) => term.length > 4 && 0.2,
    boost: { page: 2, heading: 3 },
  },
});
index.addAll(PASSAGES);

function excerptOf(text: string, terms: string[]): string {
  const found = terms.map((term) => text.toLowerCase().indexOf(term)).find((position) => position >= 0) ?? 0;
  const start = text.lastIndexOf(" ", found - LEAD_LENGTH) + 1;
  const end = start + EXCERPT_LENGTH;
  return `${start ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
}

/** The sections that have every word, or else those that have most, as with a question. */
export function search(query: string): Hit[] {
  const exact = index.search(query);
  const results = exact.length > 0 ? exact : index.search(query, { combineWith: "OR", prefix: false });
  return results
    .slice(0, MAX_HITS)
    .map(({ id, page, heading, text, terms }) => ({ href: id, page, heading, excerpt: excerptOf(text, terms) }));
}
