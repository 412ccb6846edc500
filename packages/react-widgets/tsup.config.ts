import { dirname, relative, sep } from "node:path";
import type { Plugin } from "esbuild";
import { defineConfig } from "tsup";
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

/** Keeps a file for each module, so that a host's bundler drops whole widgets with their dependencies. */
const keepModules: Plugin = {
  name: "keep-modules",
  setup(build): void {
    build.onResolve({ filter: /^\.\.?\// }, ({ path, kind }) =>
      kind === "entry-point" ? undefined : { external: true, path: path.replace(/\.tsx?$/, ".js") },
    );
    // `build.ts` writes the icons that are used to `dist/lucide`, and `dist` has the same folders as `src`.
    build.onResolve({ filter: /^lucide-react$/ }, ({ importer }) => ({
      external: true,
      path: `./${relative(dirname(importer), "src/lucide/index.js").replaceAll(sep, "/")}`,
    }));
  },
};

export default defineConfig({
  entry: ["src/**/*.{ts,tsx}", "!src/index.ts", "!src/embed/**", "!src/**/*.{test,stories}.*"],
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
