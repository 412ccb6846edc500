import type { OptionDescriptor } from "@filewright/protocol";
import { TOOL_DEFINITIONS } from "@filewright/protocol/catalogue";
import { InvalidArgumentError } from "commander";

/** A way to write a list in a flag that is shorter than its JSON. */
interface ShortList {
  example: string;
  parseItem(text: string): unknown;
}

const PAGE_ITEM = /^(?<file>[A-Z])?(?<page>\d+)(?:-(?<last>\d*))?(?:@(?<rotate>-?\d+))?$/;
const LAST_PAGE = 999_999;

function parsePage(text: string): unknown {
  const { file, page, last, rotate } = PAGE_ITEM.exec(text.toUpperCase())?.groups ?? {};
  if (!page) throw new InvalidArgumentError(`Write each page like 3, 2-5, 4-, B1 or 1@90, and not “${text}”.`);
  return {
    ...(file && { input: file.charCodeAt(0) - "A".charCodeAt(0) }),
    page: Number(page),
    ...(last !== undefined && { last: last ? Number(last) : LAST_PAGE }),
    ...(rotate && { rotate: Number(rotate) }),
  };
}

/** Lists of page ranges and of pages have one. */
export function shortListOf(option: OptionDescriptor): ShortList | undefined {
  if (option.type !== "list") return undefined;
  const { item } = option;
  if (item.type === "text" && item.pattern === TOOL_DEFINITIONS.convert.options.pages.pattern)
    return { example: "1-2,4-", parseItem: (text) => text };
  if (item.type !== "object" || !("last" in item.fields)) return undefined;
  return { example: "3,1@90,B2-5, where @ rotates and B is the second file", parseItem: parsePage };
}

/** The items of a list that is written in its short form, or undefined for any other value. */
export function parseShortList(option: OptionDescriptor, texts: string[]): unknown[] | undefined {
  const list = shortListOf(option);
  if (!list || texts.some((text) => text.trim().startsWith("["))) return undefined;
  return texts.flatMap((text) => text.split(",")).map((item) => list.parseItem(item.trim()));
}
