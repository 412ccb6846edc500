import { once } from "node:events";
import { createReadStream, createWriteStream } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { buildSync } from "esbuild";
import { scratchPath } from "../../../apps/server/test/programs.ts";

const DEVICE = join(import.meta.dirname, "../../../packages/device/dist");
const TYPES: Record<string, string> = {
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
};

async function listen(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close };
}

/**
 * A page with a strict content security policy, which loads the SDK and the built device package from a second origin.
 * Neither origin has an API.
 */
export async function startHost() {
  const entryPoints = [join(import.meta.dirname, "page.ts")];
  const [script] = buildSync({ entryPoints, bundle: true, format: "esm", write: false }).outputFiles;
  const offered: string[] = [];
  /** The paths of the code that was requested, in order. */
  const loaded: string[] = [];

  const code = await listen(({ url = "" }, response) => {
    loaded.push(url);
    response.writeHead(200, {
      "content-type": TYPES[extname(url)] ?? "application/octet-stream",
      "access-control-allow-origin": "*",
      "cache-control": "max-age=3600",
    });
    if (url === "/page.js") response.end(script.text);
    else pipeline(createReadStream(join(DEVICE, url)), response).catch(() => {});
  });

  const policy = `default-src 'none'; script-src ${code.url} 'wasm-unsafe-eval'; worker-src blob: ${code.url}; connect-src 'self' ${code.url} blob:; img-src blob:; media-src blob:`;
  const page = await listen(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", code.url);
    if (pathname === "/file") createReadStream(offered[Number(searchParams.get("id"))]).pipe(response);
    else if (pathname === "/save") {
      const path = scratchPath(basename(searchParams.get("name") ?? "").slice(-80));
      await pipeline(request, createWriteStream(path));
      response.end(path);
    } else {
      response.writeHead(200, { "content-type": "text/html", "content-security-policy": policy });
      response.end(`<!doctype html><script type="module" src="${code.url}/page.js"></script>`);
    }
  });

  return {
    url: page.url,
    loaded,
    /** Lets the page fetch this file. */
    offer: (path: string) => ({ url: `/file?id=${offered.push(path) - 1}`, name: basename(path) }),
    close: () => [page, code].map(({ close }) => close()),
  };
}
