import { assetUrls } from "virtual:asset-urls";
import { type Remote, wrap } from "comlink";
import type { Api } from "../worker/api.ts";

export interface RunningWorker {
  api: Remote<Api>;
  /** Rejects if its script does not load, or if it crashes. */
  failed: Promise<never>;
  end(): void;
}

/** A Worker's script must be of the page's origin, but it may import one from elsewhere. */
function scriptFor(url: string): string {
  if (new URL(url).origin === location.origin) return url;
  return URL.createObjectURL(new Blob([`import ${JSON.stringify(url)};`], { type: "text/javascript" }));
}

let script: string | undefined;

export function startWorker(): RunningWorker {
  // Some bundlers give URLs that are relative to the page.
  const urls = Object.entries(assetUrls()).map(([name, url]) => [name, new URL(url, location.href).href]);
  const assets = Object.fromEntries(urls);
  script ??= scriptFor(assets["worker.js"]);
  const worker = new Worker(script, { type: "module", name: "filewright" });
  const failed = new Promise<never>((_, reject) => {
    worker.addEventListener("error", ({ message }) => reject(new Error(message || "The Worker did not start.")));
  });
  const api = wrap<Api>(worker);
  api.start(assets);
  return { api, failed, end: () => worker.terminate() };
}
