import { dirname, relative, resolve } from "node:path";
import type { Plugin } from "esbuild";
import { defineConfig } from "tsup";

const SOURCE = resolve("src");
const isExportList = (path: string): boolean => dirname(path) === resolve(SOURCE, "exports");

/**
 * Keeps a file for each module, so that a host's bundler drops whole widgets with their dependencies. Only the export
 * lists are folded into the index: Next.js refuses `export *` under "use client".
 */
const keepModules: Plugin = {
  name: "keep-modules",
  setup(build): void {
    build.onResolve({ filter: /^\.\.?\// }, ({ path, importer, kind }) => {
      const target = resolve(dirname(importer), path);
      if (kind === "entry-point" || isExportList(target)) return undefined;
      const from = isExportList(importer) ? SOURCE : dirname(importer);
      return { external: true, path: `./${relative(from, target)}`.replace("./../", "../").replace(/\.tsx?$/, ".js") };
    });
  },
};

export default defineConfig({
  entry: ["src/**/*.{ts,tsx}", "!src/{embed,exports}/**", "!src/**/*.{test,stories}.*"],
  format: "esm",
  target: "es2022",
  platform: "browser",
  splitting: false,
  silent: true,
  banner: { js: '"use client";' },
  esbuildPlugins: [keepModules],
  dts: {
    entry: "src/index.ts",
    compilerOptions: { incremental: false, tsBuildInfoFile: undefined, paths: {}, types: [] },
  },
});
