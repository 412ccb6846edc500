import type { OptionValues } from "@filewright/sdk";
import type { GridPage } from "../PageGrid/PageGrid.tsx";
import type { PdfDocument } from "../PdfTool/frame.ts";

export interface ArrangedPage extends GridPage {
  /** It may be negative or above 360, so that a turn is shown the short way. */
  rotate: number;
}

/** The pages as the user left them, and the files that were open then. */
export interface Arrangement {
  pages: ArrangedPage[];
  documents: PdfDocument[];
}

export type Keys = ReadonlySet<string>;

export const degreesOf = ({ rotate }: ArrangedPage): number => ((rotate % 360) + 360) % 360;

const allPages = (document: PdfDocument, rotate = 0): ArrangedPage[] =>
  document.preview.pages.map((_, index) => ({ key: `${document.id}-${index}`, document, page: index + 1, rotate }));

/** Starts from the options of `organize`. Entries for pages that do not exist are left out. */
export function arrangementOf({ pages, rotate }: OptionValues, documents: PdfDocument[]): Arrangement {
  const common = Number(rotate ?? 0);
  if (!Array.isArray(pages)) return { pages: documents.flatMap((one) => allPages(one, common)), documents };
  const listed = pages.flatMap(({ input = 0, page, rotate = 0 }, index) => {
    const document = documents[input];
    return document?.preview.pages[page - 1] ? { key: `given-${index}`, document, page, rotate: common + rotate } : [];
  });
  return { pages: listed, documents };
}

/** The pages of the files that are open now. Adding or removing a file is no edit, so undo leaves it alone. */
export function currentPages(arrangement: Arrangement, documents: PdfDocument[], rotate?: number): ArrangedPage[] {
  const open = new Map(documents.map((document) => [document.id, document]));
  const kept = arrangement.pages.flatMap((page) => {
    const document = open.get(page.document.id);
    return document ? { ...page, document } : [];
  });
  const added = documents.filter(({ id }) => !arrangement.documents.some((known) => known.id === id));
  return [...kept, ...added.flatMap((document) => allPages(document, rotate))];
}

export function turnPages(pages: ArrangedPage[], keys: Keys, degrees: number): ArrangedPage[] {
  return pages.map((page) => (keys.has(page.key) ? { ...page, rotate: page.rotate + degrees } : page));
}

/** Puts the pages together, in their order, so that the first of them is at `index`, or as near to it as can be. */
export function movePages(pages: ArrangedPage[], keys: Keys, index: number): ArrangedPage[] {
  const others = pages.filter(({ key }) => !keys.has(key));
  const at = Math.max(index, 0);
  const moved = [...others.slice(0, at), ...pages.filter(({ key }) => keys.has(key)), ...others.slice(at)];
  return moved.every((page, position) => page === pages[position]) ? pages : moved;
}

/** As it is shown, with its turn. */
function widthOverHeight(page: ArrangedPage): number {
  const { width = 1, height = 1 } = page.document.preview.pages[page.page - 1] ?? {};
  return page.rotate % 180 ? height / width : width / height;
}

export const SELECTIONS = {
  all: () => true,
  none: () => false,
  odd: (_, index) => index % 2 === 0,
  even: (_, index) => index % 2 === 1,
  landscape: (page) => widthOverHeight(page) > 1,
  portrait: (page) => widthOverHeight(page) <= 1,
  others: ({ key }, _, selected) => !selected.has(key),
} satisfies Record<string, (page: ArrangedPage, index: number, selected: Keys) => boolean>;

/** The options of the job. A file with no page left is still an input, so the numbers of the others hold. */
export function optionsOf(pages: ArrangedPage[], documents: PdfDocument[]): OptionValues {
  return {
    rotate: undefined,
    pages: pages.map((page) => ({ input: documents.indexOf(page.document), page: page.page, rotate: degreesOf(page) })),
  };
}
