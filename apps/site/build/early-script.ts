import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import type { Plugin } from "vite";

/** Inlines `src/early.ts` ahead of the stylesheet, so that it runs before the first paint. */
export function earlyScript(): Plugin {
  return {
    name: "early-script",
    transformIndexHtml(html) {
      const entry = fileURLToPath(new URL("../src/early.ts", import.meta.url));
      const [script] = buildSync({ entryPoints: [entry], bundle: true, minify: true, write: false }).outputFiles;
      return html.replace("<!--head-->", (marker) => `${marker}<script>${script?.text.trim()}</script>`);
    },
  };
}
