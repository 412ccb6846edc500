import type { PagesPreview, SearchResult } from "@filewright/sdk";
import { useEffect, useState } from "react";
import type { Findings, Marks } from "./marks.ts";

/** Undefined while a text is being searched for. */
export type Outcome = { findings?: Findings; error?: unknown } | undefined;

interface Search {
  outcomeOf(text: string): Outcome;
  isSearching: boolean;
  retry(text: string): void;
}

function findingsOf({ matches, places, total, unread }: SearchResult, index: number): Findings {
  return {
    matches: matches.filter(({ text }) => text === index),
    places: places.filter(({ text }) => text === index),
    isCut: total > matches.length,
    isUnread: unread.includes(index),
  };
}

/** Searches for each text once. A search reads all the pictures, so new texts go together in one request. */
export function useSearch(preview: PagesPreview, { texts, wholeWords }: Marks): Search {
  const [outcomes, setOutcomes] = useState<Record<string, Outcome>>({});
  const prefix = wholeWords ? "whole " : "part ";
  const missing = JSON.stringify(texts.filter((text) => !outcomes[prefix + text]));

  useEffect(() => {
    const wanted: string[] = JSON.parse(missing);
    if (wanted.length === 0) return;
    const searching = new AbortController();
    const { signal } = searching;
    function record(outcomeAt: (index: number) => Outcome): void {
      const found = Object.fromEntries(wanted.map((text, index) => [prefix + text, outcomeAt(index)]));
      if (!signal.aborted) setOutcomes((known) => ({ ...known, ...found }));
    }
    if (!preview.search) record(() => ({}));
    preview.search?.(wanted, { wholeWords, signal }).then(
      (result) => record((index) => ({ findings: findingsOf(result, index) })),
      (error: unknown) => record(() => ({ error })),
    );
    return () => searching.abort();
  }, [preview, missing, prefix, wholeWords]);

  return {
    outcomeOf: (text) => outcomes[prefix + text],
    isSearching: missing !== "[]",
    retry: (text) => setOutcomes((known) => ({ ...known, [prefix + text]: undefined })),
  };
}
