import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import type { Plugin } from "esbuild";
import { defineConfig } from "tsup";
import { INLINE_TRAITS } from "../protocol/inline-traits.ts";

/** Lazy modules that share helpers with the jobs' chunk, and are rarely loaded without it. */
const USES_JOBS = /(basic.runner|device.host|cloud)\.ts$/;

/**
 * Makes each lazy module import the entry, which is loaded before it anyway. Otherwise esbuild makes a tiny chunk of
 * each helper that they share, and a page loads all of those at once, badly compressed.
 */
const oneFirstChunk: Plugin = {
  name: "one-first-chunk",
  setup(build): void {
    const lazy = new Set<string>();
    build.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      if (kind === "dynamic-import") lazy.add(resolve(resolveDir, path));
      return undefined;
    });
    build.onLoad({ filter: /\.ts$/ }, async ({ path }) =>
      lazy.has(path)
        ? {
            contents: `import ${JSON.stringify(resolve("src/index.ts"))};${USES_JOBS.test(path) ? 'import "jobs:";' : ""}${await readFile(path, "utf8")}`,
            loader: "ts",
          }
        : undefined,
    );
  },
};

/** What every job loads. */
const JOB_MODULES = ["src/after-upload.ts", "src/backends/server/runner.ts"].map((path) => resolve(path));

/** Makes one lazy module of those, which compresses better than two and the helpers that they share. */
const oneJobChunk: Plugin = {
  name: "one-job-chunk",
  setup(build): void {
    build.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import" && JOB_MODULES.includes(resolve(resolveDir, path))
        ? { path: "jobs", namespace: "jobs" }
        : undefined,
    );
    build.onResolve({ filter: /^jobs:$/ }, () => ({ path: "jobs", namespace: "jobs" }));
    build.onLoad({ filter: /^jobs$/, namespace: "jobs" }, () => ({
      contents: `import "./src/index.ts";${JOB_MODULES.map((path) => `export * from ${JSON.stringify(path)};`).join("")}`,
      resolveDir: resolve(),
    }));
  },
};

export default defineConfig({
  entry: ["src/index.ts", "src/node.ts"],
  format: "esm",
  target: "es2022",
  platform: "neutral",
  removeNodeProtocol: false,
  external: [/^node:/],
  noExternal: ["@filewright/protocol"],
  esbuildPlugins: [
    oneJobChunk,
    oneFirstChunk,
    {
      name: "tool-traits",
      setup: (build) => build.onLoad({ filter: INLINE_TRAITS.path }, () => ({ contents: INLINE_TRAITS.code })),
    },
  ],
  esbuildOptions(options) {
    options.logOverride = { "ignored-bare-import": "silent" };
  },
  dts: {
    entry: "src/index.ts",
    // The protocol is not published, so its types are copied in.
    compilerOptions: {
      baseUrl: ".",
      paths: {
        "@filewright/protocol": ["../protocol/src/index.ts"],
        "@filewright/protocol/rules/*": ["../protocol/src/rules/*.ts"],
      },
    },
  },
  clean: true,
});
