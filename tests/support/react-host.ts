import { join } from "node:path";
import { build } from "esbuild";
import { serve } from "../../packages/sdk/test/support/serve.ts";

/** Bundles a page of `tests/pages/hosts`. Returns a function that serves it, at any path, on an origin of its own. */
export function reactHost(name: string) {
  const entryPoints = [join(import.meta.dirname, "../pages/hosts", name)];
  const built = build({ entryPoints, bundle: true, format: "esm", jsx: "automatic", write: false, logLevel: "error" });
  return async (serverUrl: string) => {
    const script = (await built).outputFiles[0].text;
    const page = `<!doctype html><body data-server="${serverUrl}"><main></main><script type="module" src="/host.js"></script>`;
    return serve(({ url }, response) => {
      if (url === "/host.js") response.writeHead(200, { "content-type": "text/javascript" }).end(script);
      else response.end(page);
    });
  };
}
