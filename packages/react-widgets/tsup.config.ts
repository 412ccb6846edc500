import { dirname, join, relative, sep } from "node:path";
import type { OnResolveResult, Plugin } from "esbuild";
import { defineConfig } from "tsup";
import { builtPathOf, COMMON_MODULES } from "./common-modules.ts";
import { INLINE_CSS, sheetModule, sheetPath } from "./inline-css.ts";

/** A sheet becomes part of the module that imports it, so a host's bundler needs no rule for it. */
const inlineCss: Plugin = {
  name: "inline-css",
  setup(build): void {
    build.onResolve({ filter: INLINE_CSS }, ({ path, importer }) => ({
      path: relative(".", sheetPath(path, importer)),
      namespace: "sheet",
    }));
    build.onLoad({ filter: INLINE_CSS }, async ({ path }) => ({ contents: await sheetModule(path) }));
  },
};

/** An import of a file in `dist`, which has the same folders as `src`. */
function externalAt(importer: string, built: string): OnResolveResult {
  const path = relative(dirname(importer), join("src", built)).replaceAll(sep, "/");
  return { external: true, path: path.startsWith(".") ? path : `./${path}` };
}

/** Keeps a file for each module, so that a host's bundler drops whole widgets with their dependencies. */
const keepModules: Plugin = {
  name: "keep-modules",
  setup(build): void {
    build.onResolve({ filter: /^\.\.?\// }, ({ path, kind, importer, resolveDir }) => {
      if (kind === "entry-point") return undefined;
      return externalAt(importer, builtPathOf(relative("src", join(resolveDir, path)).replaceAll(sep, "/")));
    });
    // `build.ts` writes the icons that are used to `dist/lucide`.
    build.onResolve({ filter: /^lucide-react$/ }, ({ importer }) => externalAt(importer, "lucide/index.js"));
  },
};

export default defineConfig({
  entry: [
    "src/**/*.{ts,tsx}",
    "!src/index.ts",
    "!src/embed/**",
    "!src/**/*.{test,stories}.*",
    ...COMMON_MODULES.map((path) => `!src/${path}`),
  ],
  format: "esm",
  target: "es2022",
  platform: "browser",
  splitting: false,
  silent: true,
  banner: { js: '"use client";' },
  esbuildPlugins: [inlineCss, keepModules],
  dts: {
    entry: "src/index.ts",
    compilerOptions: { incremental: false, tsBuildInfoFile: undefined, paths: {}, types: ["vite/client"] },
  },
});
