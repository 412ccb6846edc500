import { join, relative, sep } from "node:path";
import { build } from "esbuild";
import { builtPathOf, COMMON_MODULES } from "./common-modules.ts";

/** Writes `common.js`. What it imports stays in files of their own. */
export async function bundleCommon(sources: string, outdir: string): Promise<void> {
  await build({
    stdin: { contents: COMMON_MODULES.map((path) => `export * from "./${path}";`).join(""), resolveDir: sources },
    absWorkingDir: sources,
    outfile: join(outdir, "common.js"),
    bundle: true,
    format: "esm",
    target: "es2022",
    packages: "external",
    external: ["@filewright/sdk"],
    banner: { js: '"use client";' },
    plugins: [
      {
        name: "only-common",
        setup: ({ onResolve }) =>
          onResolve({ filter: /^\./ }, ({ path, resolveDir }) => {
            const source = relative(sources, join(resolveDir, path)).replaceAll(sep, "/");
            return COMMON_MODULES.includes(source) ? undefined : { external: true, path: `./${builtPathOf(source)}` };
          }),
      },
    ],
  });
}
