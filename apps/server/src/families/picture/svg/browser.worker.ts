import { writeFile } from "node:fs/promises";
import type { Size } from "@filewright/protocol/rules/picture/geometry";
import { chromium, type Frame, type Page } from "playwright-core";
import sharp, { type OverlayOptions } from "sharp";
import { damagedFile } from "../../../errors.ts";
import { chromiumPath } from "../../../platform/sandbox/chromium-path.ts";
import { serveWithPages } from "../../../platform/sandbox/serve-with-pages.ts";
import { extent, isWellFormed, prepareForCapture } from "./in-page.ts";
import { markupOf } from "./markup.ts";
import { type BrowserRequest, OUTPUT } from "./requests.ts";

/** No request leaves the browser: this address is answered here, and every other is refused. */
const ADDRESS = "http://drawing.invalid/";
const POLICY = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline' data:";
const NAMESPACES = { xmlns: "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink" };
/** The viewport for percentages in an SVG that states no size. */
const WINDOW = { width: 800, height: 600 };
/** Chromium leaves parts of a much larger screenshot blank. */
const TILE_SIDE = 4000;

const browser = await chromium.launch({
  executablePath: chromiumPath(),
  args: ["--disable-lcd-text", "--font-render-hinting=none", "--force-color-profile=srgb"],
});
browser.on("disconnected", () => process.exit(1));
const context = await browser.newContext({ javaScriptEnabled: false, offline: true, viewport: null });

/** An SVG copied from a web page lacks its namespaces, and a browser would show its source. */
function withNamespaces(markup: Buffer): Buffer {
  const declared = markup.toString("latin1").replace(/<!--.*?-->|<svg(?=[\s>])[^>]*/gs, (tag) => {
    if (tag.startsWith("<!")) return tag;
    const missing = Object.entries(NAMESPACES).filter(([name]) => !new RegExp(`\\s${name}\\s*=`).test(tag));
    return `<svg${missing.map(([name, value]) => ` ${name}="${value}"`).join("")}${tag.slice("<svg".length)}`;
  });
  return Buffer.from(declared, "latin1");
}

/** The iframe gives the SVG a viewport of its own size, and its sandbox stops redirects and forms. */
async function loadSvg(page: Page, path: string, { width, height }: Size): Promise<Frame> {
  const body = withNamespaces(markupOf(path));
  await page.route("**/*", (route) =>
    route.request().url() === ADDRESS
      ? route.fulfill({ body, contentType: "image/svg+xml", headers: { "content-security-policy": POLICY } })
      : route.abort(),
  );
  await page.setContent(
    `<!doctype html><style>@page { size: ${width}px ${height}px; margin: 0 } html { overflow: hidden }
    iframe { position: fixed; left: 0; top: 0; border: 0; transform-origin: 0 0 }</style>
    <iframe sandbox="allow-same-origin" scrolling="no" src="${ADDRESS}" width="${width}" height="${height}"></iframe>`,
    { timeout: 0 },
  );
  const [frame] = page.mainFrame().childFrames();
  if (!frame || !(await frame.evaluate(isWellFormed))) throw damagedFile("SVG");
  return frame;
}

async function render(page: Page, size: Size, { width, height }: Size): Promise<void> {
  const session = await context.newCDPSession(page);
  const tile = { width: Math.min(width, TILE_SIDE), height: Math.min(height, TILE_SIDE) };
  await session.send("Emulation.setDeviceMetricsOverride", { ...tile, deviceScaleFactor: 1, mobile: false });
  await session.send("Emulation.setDefaultBackgroundColorOverride", { color: { r: 0, g: 0, b: 0, a: 0 } });
  const tiles: (OverlayOptions & { input: Buffer })[] = [];
  for (let top = 0; top < height; top += TILE_SIDE) {
    for (let left = 0; left < width; left += TILE_SIDE) {
      const placing = `translate(${-left}px, ${-top}px) scale(${width / size.width}, ${height / size.height})`;
      await page.evaluate(`document.querySelector("iframe").style.transform = "${placing}"`);
      const { data } = await session.send("Page.captureScreenshot", { optimizeForSpeed: true });
      tiles.push({ input: Buffer.from(data, "base64"), left, top });
    }
  }
  const [first] = tiles;
  if (first && tiles.length === 1) return writeFile(OUTPUT, first.input);
  const create = { width, height, channels: 4, background: "#00000000" } as const;
  await sharp({ create, limitInputPixels: false }).composite(tiles).png({ compressionLevel: 1 }).toFile(OUTPUT);
}

async function print(page: Page, title: string): Promise<void> {
  await page.evaluate(`document.title = ${JSON.stringify(title)}`);
  await page.pdf({ path: OUTPUT, preferCSSPageSize: true, printBackground: true, pageRanges: "1" });
}

await serveWithPages<BrowserRequest>(context, "screen", async (page, request) => {
  const frame = await loadSvg(page, request.path, request.task === "measure" ? WINDOW : request.size);
  if (request.task === "measure") return frame.evaluate(extent, WINDOW);
  await frame.evaluate(prepareForCapture);
  return request.task === "render" ? render(page, request.size, request.pixels) : print(page, request.title);
});
