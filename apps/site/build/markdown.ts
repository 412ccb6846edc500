import { posix } from "node:path";
import { slug } from "github-slugger";
import highlighter from "highlight.js/lib/common";
import MarkdownIt, { type Token } from "markdown-it";
import anchor from "markdown-it-anchor";
import type { ManualPage, Passage } from "../src/manual/types.ts";

const markdown = new MarkdownIt({
  highlight: (code, language) =>
    highlighter.getLanguage(language) ? highlighter.highlight(code, { language }).value : "",
}).use(anchor, { slugify: slug, level: 2, tabIndex: false });

/** Where a file is on the site, by its path in `docs/`. A README gets its folder's address. */
export function addressOf(file: string): string {
  const address = posix.join("/docs", file);
  return file.endsWith(".md") ? address.replace(/(\/README)?\.md$/, "").toLowerCase() : address;
}

/** Undefined for a file of the repository that the site does not have. */
function resolveLink(href: string, file: string): string | undefined {
  const [, path, fragment] = /^(?![a-z]+:|\/)([^#]+)(.*)$/.exec(href) ?? [];
  if (!path) return href;
  const target = posix.join(posix.dirname(file), path);
  return target.startsWith("..") ? undefined : addressOf(target) + fragment;
}

function resolveLinks(tokens: Token[], file: string): void {
  let isDead = false;
  for (const token of tokens) {
    const attribute = token.type === "image" ? "src" : "href";
    const given = token.attrGet(attribute);
    if (given) {
      const address = resolveLink(String(given), file);
      isDead = !address;
      if (address) token.attrSet(attribute, address);
    }
    if (token.type.startsWith("link_")) token.hidden = isDead;
  }
}

function textOf(inline: Token | undefined): string {
  return (inline?.children ?? []).map(({ type, content }) => (type === "softbreak" ? " " : content)).join("");
}

/** Raw HTML in the source stays text. Blocks that scroll sideways are focusable, so that a keyboard can scroll them. */
export function renderPage(source: string, file: string): ManualPage {
  const tokens = markdown.parse(source, {});
  for (const token of tokens) resolveLinks(token.children ?? [], file);
  const textAfter = (opening: Token): string => textOf(tokens[tokens.indexOf(opening) + 1]);
  const opened = (tag: string): Token[] => tokens.filter((token) => token.tag === tag && token.nesting === 1);
  const title = opened("h1").map(textAfter)[0];
  if (!title) throw new Error(`docs/${file} has no title.`);

  const html = markdown.renderer
    .render(tokens, markdown.options, {})
    .replaceAll("<pre>", '<div class="code"><pre tabindex="0">')
    .replaceAll("</pre>", '</pre><button type="button" aria-label="Copy code">Copy</button></div>')
    .replaceAll("<table>", '<div class="table" tabindex="0"><table>')
    .replaceAll("</table>", "</table></div>")
    .replace(/<(t[hd]) style="text-align:(\w+)">/g, '<$1 data-align="$2">')
    .replace(/<th(?: [^>]*)?><\/th>/g, "<td></td>");
  return {
    title,
    description: opened("p").map(textAfter)[0] ?? title,
    sections: opened("h2").map((heading) => ({ id: String(heading.attrGet("id")), title: textAfter(heading) })),
    html,
  };
}

/** A page's text, split at its headings. */
export function passagesOf(source: string, file: string): Passage[] {
  const [title, ...tokens] = markdown.parse(source, {}).slice(1);
  const start = { href: addressOf(file), page: textOf(title), heading: "", text: "" };
  const passages = [start];
  for (const [index, token] of tokens.entries()) {
    const id = tokens[index - 1]?.attrGet("id");
    const isCell = tokens[index - 1]?.type.match(/^t[dh]_open$/);
    const text = token.type === "inline" ? textOf(token) : token.content;
    const last = passages.at(-1) ?? start;
    if (id) passages.push({ ...start, href: `${start.href}#${id}`, heading: text, text: "" });
    else last.text = `${last.text} ${isCell && last.text ? "· " : ""}${text}`.replace(/\s+/g, " ").trim();
  }
  return passages;
}
