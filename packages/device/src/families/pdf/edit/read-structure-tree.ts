import {
  type Dictionary,
  dictionariesAt,
  dictionaryAt,
  isDictionary,
  itemsAt,
  Stream,
  type Value,
} from "../syntax/objects.ts";
import { addTo, type Source } from "./source.ts";

/** Other programs leave the tags of pages that they have removed. */
const NO_PAGE = -1;

export interface Tag {
  element: Dictionary;
  parent?: Tag;
  /** The pages that have some of its content. */
  pages: Set<number>;
}

export interface Content {
  order: number;
  page: number;
  tag: Tag;
  /** The number of marked content, a reference to marked content or to an object, or undefined in an empty tag. */
  item: Value;
}

function annotationPages({ pages }: Source): Map<Dictionary, number> {
  return new Map(pages.flatMap((page, index) => dictionariesAt(page, "Annots").map((each) => [each, index] as const)));
}

function pageOf(source: Source, item: Dictionary, inherited?: number): number | undefined {
  const target = dictionaryAt(item, "Obj");
  // A picture that is tagged as a whole names its page as other content does.
  if (target && !(target instanceof Stream)) return source.index(annotationPages).get(target) ?? NO_PAGE;
  return item.has("Pg") ? (source.pageIndex(item.get("Pg")) ?? NO_PAGE) : inherited;
}

/** Lists, for each page, the content that is tagged. An empty tag without a page goes with the content before it. */
export function taggedContent(source: Source): Map<number, Content[]> {
  const contents = new Map<number, Content[]>();
  const seen = new Set<Dictionary>();
  let [order, lastPage] = [0, 0];

  function visit(item: Value, tag?: Tag, inheritedPage?: number): void {
    const page = isDictionary(item) ? pageOf(source, item, inheritedPage) : inheritedPage;
    if (isDictionary(item) && item.has("S")) {
      if (seen.has(item)) return;
      seen.add(item);
      const [child, kids] = [{ element: item, parent: tag, pages: new Set<number>() }, itemsAt(item, "K")];
      for (const kid of kids.length > 0 ? kids : [undefined]) visit(kid, child, page);
    } else if (tag) {
      lastPage = page ?? (item === undefined ? lastPage : NO_PAGE);
      addTo(contents, lastPage, { order: order++, page: lastPage, tag, item });
      for (let up: Tag | undefined = tag; up && !up.pages.has(lastPage); up = up.parent) up.pages.add(lastPage);
    }
  }

  for (const element of dictionariesAt(source.root, "StructTreeRoot", "K")) visit(element);
  return contents;
}
