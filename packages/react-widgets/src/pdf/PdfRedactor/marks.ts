import type { Box, OptionValues, SearchResult } from "@filewright/sdk";

export type Match = SearchResult["matches"][number];
export type Area = Box & { id: number; page: number };

/** What the user has chosen. Undo goes back through these. */
export interface Marks {
  texts: string[];
  wholeWords: boolean;
  /** The keys of the matches that stay in the file. */
  kept: string[];
  areas: Area[];
}

/** What a search found for one text. */
export interface Findings extends Pick<SearchResult, "matches" | "places"> {
  /** There were more matches than a search lists. */
  isCut: boolean;
  /** OCR cannot read its script. */
  isUnread: boolean;
}

/** A match keeps its key when the search is made again. */
export const keyOf = (text: string, { boxes }: Match): string => JSON.stringify([text, boxes[0]]);

const listOf = <Item>(value: unknown): Item[] => (Array.isArray(value) ? value : []);

export function marksFrom({ texts, wholeWords, areas }: OptionValues): Marks {
  return {
    texts: listOf(texts),
    wholeWords: wholeWords === true,
    kept: [],
    areas: listOf<Area>(areas).map((area, id) => ({ ...area, id })),
  };
}

/** Adds each line of what was typed or pasted. A search ignores letter case, so one spelling is enough. */
export function withTexts(marks: Marks, typed: string): Marks {
  const texts = [...marks.texts];
  for (const line of typed.split(/[\r\n]+/).map((each) => each.trim()))
    if (line && !texts.some((text) => text.toLowerCase() === line.toLowerCase())) texts.push(line);
  return texts.length > marks.texts.length ? { ...marks, texts } : marks;
}

export function withKept(marks: Marks, keys: string[], isKept: boolean): Marks {
  const changed = new Set(keys);
  return { ...marks, kept: [...marks.kept.filter((key) => !changed.has(key)), ...(isKept ? keys : [])] };
}

/** Each text is still sent when its matches are kept, so that the server removes and verifies all the others. */
export function optionsOf(marks: Marks, findingsOf: (text: string) => Findings | undefined): OptionValues {
  const kept = new Set(marks.kept);
  const keep = marks.texts.flatMap((text, index) =>
    (findingsOf(text)?.matches ?? [])
      .filter((match) => kept.has(keyOf(text, match)))
      .map(({ boxes }) => ({ ...boxes[0], text: index })),
  );
  const areas = marks.areas.map(({ id: _id, ...area }) => area);
  const lists = Object.entries({ texts: marks.texts, areas, keep });
  const options = Object.fromEntries(lists.map(([name, list]) => [name, list.length > 0 ? list : undefined]));
  return { ...options, wholeWords: marks.wholeWords };
}
