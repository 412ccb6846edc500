import { readFile, writeFile } from "node:fs/promises";
import { chromium, type Page } from "playwright-core";
import which from "which";
import { ServiceError } from "../../errors.ts";
import { serveRequests } from "../../sandbox/serve-requests.ts";

export interface PrintRequest {
  title: string;
  paper?: string;
}

const MARGIN = "15mm";
/** Paper cannot scroll. `:where` lets any rule of the page's own win. */
const PRINT_STYLES = "<style>:where(pre) { white-space: pre-wrap } :where(img) { max-width: 100% }</style>";
const REDIRECT = /<meta\s[^<>]*http-equiv=["']?refresh[^<>]*>/gi;
const SHOWS_ANYTHING = `Boolean(document.body?.innerText.trim() || document.querySelector("img, svg, [style*=url]"))`;

// The headless shell prints in a third of the full browser's time.
const executablePath = which.sync("chromium-headless-shell", { nothrow: true }) ?? which.sync("chromium");
const browser = await chromium.launch({ executablePath });
const context = await browser.newContext({ javaScriptEnabled: false, offline: true });
await context.route("**/*", (route) => route.abort());

async function print(page: Page, { title, paper }: PrintRequest): Promise<Buffer> {
  const html = (await readFile("input", "utf8")).replace(REDIRECT, "");
  await page.setContent(html + PRINT_STYLES, { timeout: 0 });
  if (!(await page.evaluate(SHOWS_ANYTHING))) {
    const message =
      "This page shows nothing without its scripts, which is unsupported. Capture it by its address instead.";
    throw new ServiceError("unsupported_conversion", message);
  }
  await page.evaluate(`document.title ||= ${JSON.stringify(title)}`);
  return page.pdf({
    format: paper ?? "a4",
    preferCSSPageSize: !paper,
    printBackground: true,
    margin: { top: MARGIN, right: MARGIN, bottom: MARGIN, left: MARGIN },
  });
}

// The next page is opened while nobody waits for it.
let next = context.newPage();
await serveRequests<PrintRequest>(async (request) => {
  const page = await next;
  try {
    await writeFile("output", await print(page, request));
  } finally {
    next = page.close().then(() => context.newPage());
  }
});
