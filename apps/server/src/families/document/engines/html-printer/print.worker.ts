import { readFile, writeFile } from "node:fs/promises";
import { removeLocation } from "@filewright/protocol/rules/picture/location";
import { chromium, type Page } from "playwright-core";
import { ServiceError } from "../../../../errors.ts";
import { chromiumPath } from "../../../../platform/sandbox/chromium-path.ts";
import { serveWithPages } from "../../../../platform/sandbox/serve-with-pages.ts";
import { splitLongParagraphs } from "../../../web/in-page-fitting.ts";
import { PAPER_INCHES } from "../../../web/paper.ts";
import { shownMarkup } from "../../../web/shown-markup.ts";
import { fitToPaper, MARGIN_INCHES, viewportFor } from "./fit-to-paper.ts";
import { articleOf } from "./in-page-article.ts";

interface PrintRequest {
  title: string;
  paper?: keyof typeof PAPER_INCHES;
}

export type PrinterRequest = PrintRequest | { article: true };

/** The window for which the page reader lays a page out too. */
const WINDOW = { width: 1280, height: 720 };
const MARGIN = `${MARGIN_INCHES}in`;
/** Far below the length that Chromium can measure, at any likely font size. */
const MAX_PARAGRAPH_CHARACTERS = 200_000;
/** Paper cannot scroll. `:where` has no specificity, so the page's own rules override these. */
const PRINT_STYLES = `<style>:where(html) { overflow-wrap: break-word }
:where(pre) { white-space: pre-wrap } :where(img) { max-width: 100% }</style>`;
const REDIRECT = /<meta\s[^<>]*http-equiv=["']?refresh[^<>]*>/gi;
const INLINE_JPEG = /(?<=data:image\/[\w-]{1,9};base64,)\/9j\/[\w+/=]+(?=["')])/g;
const SHOWS_ANYTHING = `Boolean(document.body?.innerText.trim() || document.querySelector("img, svg, [style*=url]"))`;

const browser = await chromium.launch({
  executablePath: chromiumPath(),
  // With a minimum font size, the text of a scaled table would stop shrinking, and the table would not fit.
  args: ["--blink-settings=minimumFontSize=0,minimumLogicalFontSize=0"],
});
const viewport = viewportFor(PAPER_INCHES.a4[0]);
const context = await browser.newContext({ javaScriptEnabled: false, offline: true, viewport });
await context.route("**/*", (route) => route.abort());

/** Returns whether the page has an article. */
async function writeArticle(page: Page, html: string): Promise<boolean> {
  await page.emulateMedia({ media: "screen" });
  await page.setViewportSize(WINDOW);
  await page.setContent(html, { timeout: 0 });
  const script = await readFile(new URL(import.meta.resolve("@mozilla/readability/Readability.js")), "utf8");
  await page.evaluate(`(() => { ${script}; globalThis.Readability = Readability })()`);
  const article = await page.evaluate(articleOf, await page.evaluate(shownMarkup));
  if (article) await writeFile("output", article);
  return article !== null;
}

/** Chromium copies a JPEG into the PDF with all its metadata. */
function withoutLocations(html: string): string {
  return html.replace(INLINE_JPEG, (data) => {
    const cleaned = removeLocation(Buffer.from(data, "base64"));
    return cleaned ? Buffer.from(cleaned).toString("base64") : data;
  });
}

async function print(page: Page, html: string, { title, paper }: PrintRequest): Promise<Buffer> {
  await page.setContent(withoutLocations(html) + PRINT_STYLES, { timeout: 0 });
  if (html.length > MAX_PARAGRAPH_CHARACTERS) await page.evaluate(splitLongParagraphs, MAX_PARAGRAPH_CHARACTERS);
  if (!(await page.evaluate(SHOWS_ANYTHING))) {
    const message =
      "This page shows nothing without its scripts, which is unsupported. Capture it by its address instead.";
    throw new ServiceError("unsupported_conversion", message);
  }
  await page.evaluate(`document.title ||= ${JSON.stringify(title)}`);
  return page.pdf({
    ...(await fitToPaper(page, paper)),
    format: paper ?? "a4",
    preferCSSPageSize: !paper,
    printBackground: true,
    margin: { top: MARGIN, right: MARGIN, bottom: MARGIN, left: MARGIN },
  });
}

await serveWithPages<PrinterRequest>(context, "print", async (page, request) => {
  const html = (await readFile("input", "utf8")).replace(REDIRECT, "");
  return "article" in request ? writeArticle(page, html) : writeFile("output", await print(page, html, request));
});
