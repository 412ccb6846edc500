import { randomUUID } from "node:crypto";
import { type FileHandle, open, readFile } from "node:fs/promises";
import { unescape as decodePath } from "node:querystring";
import { chromium, type Page, type Route } from "playwright-core";
import { chromiumPath } from "../../../../platform/sandbox/chromium-path.ts";
import { serveRequests } from "../../../../platform/sandbox/serve-requests.ts";
import { expandAndWrap, fitTables, fitWideBoxes, splitLongParagraphs } from "../../../web/in-page-fitting.ts";
import { fitPictures, freeChapters, isVertical, narrowMargins, placeTargets, revealNotes } from "./in-page.ts";
import { FILES, LAYOUT, type Layout, type Part, pdfNameOf } from "./layout.ts";

const PARTS_AT_ONCE = 2;
const POLICY = "default-src 'self' data:; style-src 'self' data: 'unsafe-inline'; script-src 'none'; media-src 'none'";

const browser = await chromium.launch({
  executablePath: chromiumPath(),
  args: [
    // With a minimum font size, the text of a scaled table would stop shrinking, and the table would not fit.
    "--blink-settings=minimumFontSize=0,minimumLogicalFontSize=0",
    // Hinting rounds each letter's width to a screen's pixels, which spaces printed text unevenly.
    "--font-render-hinting=none",
  ],
});
browser.on("disconnected", () => process.exit(1));
const context = await browser.newContext({ javaScriptEnabled: false, offline: true });
context.setDefaultTimeout(0);

/** No request leaves the browser: the book's own files are answered here, and every other address is refused. */
const refuse = (route: Route): Promise<void> => route.abort();
let answer = refuse;
await context.route("**/*", (route) => answer(route));

async function openPage(): Promise<Page> {
  const page = await context.newPage();
  // Books are styled for the screens of reading apps.
  await page.emulateMedia({ media: "screen" });
  return page;
}
const pages = await Promise.all(Array.from({ length: PARTS_AT_ONCE }, openPage));

const looseName = (path: string): string => path.normalize().toLowerCase();

function answerFrom(origin: string, { files }: Layout, content: FileHandle): typeof answer {
  const places = new Map(Object.entries(files));
  const loosePlaces = new Map([...places].map(([path, place]) => [looseName(path), place]));
  return async (route) => {
    const url = new URL(route.request().url());
    const path = decodePath(url.pathname.slice(1));
    const place = url.origin === origin && (places.get(path) ?? loosePlaces.get(looseName(path)));
    if (!place) return refuse(route);
    const { buffer: body } = await content.read(Buffer.alloc(place.length), 0, place.length, place.start);
    return route.fulfill({ body, contentType: place.type, headers: { "content-security-policy": POLICY } });
  };
}

async function fitToPages(page: Page, { height }: Part): Promise<void> {
  await page.evaluate(revealNotes);
  await page.evaluate(splitLongParagraphs, 200_000);
  await page.evaluate(narrowMargins);
  await page.evaluate(fitPictures);
  await page.evaluate(freeChapters);
  if (!(await page.evaluate(isVertical))) {
    await page.evaluate(expandAndWrap);
    await page.evaluate(fitTables);
    await page.evaluate(fitWideBoxes, height);
  }
  await page.evaluate(placeTargets);
}

async function print(page: Page, origin: string, part: Part, path: string): Promise<void> {
  await page.setViewportSize({ width: part.width, height: part.height });
  await page.goto(`${origin}/${part.path.split("/").map(encodeURIComponent).join("/")}`);
  if (part.is_flowing) await fitToPages(page, part);
  await page.pdf({ path, preferCSSPageSize: true, printBackground: true });
}

await serveRequests(async (_, progress) => {
  const layout = JSON.parse(await readFile(LAYOUT, "utf8")) as Layout;
  // With a new address, the browser's caches have nothing from an earlier book.
  const origin = `http://${randomUUID()}.book.invalid`;
  const content = await open(FILES);
  answer = answerFrom(origin, layout, content);
  // The pages share one iterator, so each takes the next part as soon as it is free.
  const waiting = layout.parts.entries();
  let printed = 0;
  await Promise.all(
    pages.map(async (page) => {
      for (const [number, part] of waiting) {
        await print(page, origin, part, pdfNameOf(number));
        progress(++printed / (layout.parts.length + 1));
      }
    }),
  );
  answer = refuse;
  await content.close();
});
