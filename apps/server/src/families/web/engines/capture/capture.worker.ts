import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Server } from "node:net";
import { pipeline } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Page } from "playwright-core";
import { chromiumPath } from "../../../../platform/sandbox/chromium-path.ts";
import { serveRequests } from "../../../../platform/sandbox/serve-requests.ts";
import { suppressLeaveEvents } from "./in-page-reveal.ts";
import { renderMarkup, renderPdf, renderPicture } from "./render.ts";
import { type CaptureReply, type CaptureRequest, SOCKET } from "./request.ts";
import { Visit } from "./visit.ts";

/** A page that navigates to another while it is being captured is captured again. */
const ATTEMPTS = 4;
const RENDERERS = { pdf: renderPdf, png: renderPicture, jpeg: renderPicture, md: renderMarkup };

const browser = await chromium.launch({
  executablePath: chromiumPath(),
  timeout: 0,
  // Without a sandbox, these settings block all traffic except a job's own requests.
  proxy: { server: "socks5://nowhere.invalid:1" },
  args: [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-gpu",
  ],
});
browser.on("disconnected", () => process.exit(1));
/** Many sites block a browser whose user agent says that it is headless. */
const userAgent = `Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${browser.version()} Safari/537.36`;

/** Chromium reaches a proxy only over TCP. The socket's path is relative, and so always short enough. */
async function openRelay(): Promise<Server> {
  const relay = createServer({ noDelay: true }, (client) => pipeline(client, connect(SOCKET), client, () => {}));
  await once(relay.listen(0, "127.0.0.1"), "listening");
  return relay;
}

async function capture(page: Page, request: CaptureRequest, progress: (done: number) => void): Promise<CaptureReply> {
  const visit = new Visit(page, request.url);
  await visit.load();
  progress(0.4);
  if (!visit.failure) await sleep((request.delay ?? 0) * 1000);
  for (let attempt = 1; !visit.failure; attempt += 1) {
    try {
      if (request.full_page) await visit.reveal();
      progress(0.7);
      const fit = await RENDERERS[request.format](page, request);
      if (!visit.failure) return { title: await page.title(), isUnfinished: visit.isUnfinished, ...fit };
    } catch (error) {
      if (attempt === ATTEMPTS) throw error;
      await visit.finishLoading();
    }
  }
  return { failure: visit.failure };
}

await serveRequests<CaptureRequest>(async (request, progress) => {
  const relay = await openRelay();
  const { width } = request;
  const context = await browser.newContext({
    proxy: { server: `socks5://127.0.0.1:${(relay.address() as AddressInfo).port}`, bypass: "<-loopback>" },
    viewport: { width, height: Math.max(720, Math.round((width * 9) / 16)) },
    userAgent,
    acceptDownloads: false,
    serviceWorkers: "block",
  });
  try {
    if (request.full_page) await context.addInitScript(suppressLeaveEvents);
    return await capture(await context.newPage(), request, progress);
  } finally {
    await context.close();
    relay.close();
  }
});
