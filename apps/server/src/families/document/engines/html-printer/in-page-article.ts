import type { Markup, Tag } from "../../../web/markup-types.ts";

type Article = Partial<Record<"title" | "byline" | "lang" | "dir", string | null>> & { content: Tag };

declare const document: Markup;
declare const DOMParser: new () => { parseFromString(markup: string, type: "text/html"): Markup };
declare const Readability: new (page: Markup, options: object) => { parse(): Article | null };

/**
 * Returns a page with only the article, or null if there is none. This function is sent to the page as text, after
 * Readability's script, so it must be self-contained.
 */
export function articleOf(markup: string): string | null {
  /** Less prose than this is a form, a menu or a notice. */
  const MIN_LETTERS = 200;
  const HEADINGS = "h1, h2, h3, h4, h5, h6";
  const NOTES = /\b(note|warning|tip|admonition|callout|(foot|end)notes?)\b/;
  const STYLES = `body { font: 11pt/1.5 sans-serif; max-width: 46em; margin: auto } img { max-width: 100%; height: auto }
table { border-collapse: collapse } th, td { border: 1px solid #bbb; padding: 0.2em 0.5em }`;
  const textOf = (tag: Tag): string => tag.textContent.replace(/\s+/g, " ").trim();
  const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const page = new DOMParser().parseFromString(markup, "text/html");

  /** Readability drops what has a name like "related" or "footnote", which may well be a part of the article. */
  function hideNames(...tags: Tag[]): void {
    for (const tag of tags) {
      if (tag.id) tag.setAttribute("data-id", tag.id);
      tag.removeAttribute("id");
      if (tag.localName !== "pre") tag.removeAttribute("class");
    }
  }

  function keepHeading(heading: Tag): void {
    for (const link of heading.querySelectorAll('a[href^="#"]')) {
      link.replaceWith(...(lettersOf(link.textContent) ? link.childNodes : []));
    }
    const text = textOf(heading);
    const box = heading.parentElement;
    // A box with only a heading and its "edit" link would be dropped as a menu.
    const isWrapped = box?.localName === "div" && box.querySelectorAll(`${HEADINGS}, img, p`).length === 1;
    if (isWrapped && /^(\[.{1,20}\])?$/.test(textOf(box).replace(text, "").trim())) box.replaceWith(heading);
    const section = heading.parentElement;
    const isNamedAfterIt = section?.id && lettersOf(section.id) === lettersOf(text);
    if (isNamedAfterIt && !/^comments$/i.test(section.id)) hideNames(section);
    hideNames(heading, ...heading.querySelectorAll("*"));
  }

  /** A box around a listing, a table or a picture has little prose, and may have a name like "scroll". */
  function unwrap(content: Tag): void {
    for (let box = content.parentElement; box?.localName === "div"; box = content.parentElement) {
      if (box.querySelectorAll("pre, table, figure").length > 1 || textOf(box) !== textOf(content)) return;
      box.replaceWith(content);
    }
  }

  function keepNote(note: Tag): void {
    hideNames(note, ...note.querySelectorAll("*"));
    if (note.localName !== "aside") return;
    const box = page.createElement("blockquote");
    box.append(...note.childNodes);
    note.replaceWith(box);
  }

  const shownText = textOf(page.body);
  for (const button of page.querySelectorAll("button")) if (!button.closest(HEADINGS)) button.remove();
  for (const part of page.querySelectorAll("aside, section, div, ol, sup, a")) {
    if (NOTES.test(`${part.getAttribute("class")} ${part.getAttribute("role")}`)) keepNote(part);
  }
  for (const heading of page.querySelectorAll(HEADINGS)) keepHeading(heading);
  for (const table of page.querySelectorAll("table:has(tr + tr > td + td):not(:has(table, p + p), [role])")) {
    // By this attribute Readability knows a table of data, however small it is.
    table.setAttribute("summary", "data");
    hideNames(...table.querySelectorAll("*"));
  }
  for (const content of page.querySelectorAll("pre, table, figure")) unwrap(content);
  const headlines = [...page.querySelectorAll("article h1"), ...page.querySelectorAll("main h1")].map(textOf);
  const topHeadings = [...page.querySelectorAll("h1")].map(textOf);

  const article = new Readability(page, { keepClasses: true, serializer: (tag: Tag) => tag }).parse();
  if (!article) return null;
  const { content } = article;
  const linked = [...content.querySelectorAll("a")].map(textOf).join("").length;
  const prose = textOf(content).length - linked;
  if (prose < MIN_LETTERS || prose < linked) return null;

  // The title in the window often adds the site's name, and so may the first heading.
  const named = article.title ?? "";
  const title =
    headlines.find(Boolean) ??
    topHeadings.find(
      (text) => text && (lettersOf(named).startsWith(lettersOf(text)) || textOf(content).startsWith(text)),
    ) ??
    named;
  [...content.querySelectorAll("h2")].find((heading) => textOf(heading) === title)?.remove();
  for (const tag of content.querySelectorAll("[data-id]")) tag.id = tag.getAttribute("data-id") ?? "";

  const result = document.implementation.createHTMLDocument(title);
  const make = (name: string, textContent: string): Tag => Object.assign(result.createElement(name), { textContent });
  const byline = (article.byline ?? "").replace(/\s+/g, " ");
  for (const name of ["lang", "dir"] as const) result.documentElement.setAttribute(name, article[name] ?? "");
  result.head.appendChild(result.createElement("meta")).setAttribute("charset", "utf-8");
  result.head.append(make("style", STYLES));
  if (title) result.body.append(make("h1", title));
  if (shownText.includes(byline) && !textOf(content).includes(byline)) result.body.append(make("p", byline));
  result.body.append(content);
  return `<!doctype html>${result.documentElement.outerHTML}`;
}
