import { cp, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, constants } from "node:zlib";
import { build, type CodeSplittingGroup, type Plugin } from "rolldown";
import { INLINE_TRAITS } from "../protocol/inline-traits.ts";
import { INLINE_CSS, sheetModule, sheetPath } from "./inline-css.ts";

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

const QUICK_BROTLI_LEVEL = 5;

const inlineTraits: Plugin = {
  name: "inline-traits",
  load: { filter: { id: INLINE_TRAITS.path }, handler: () => INLINE_TRAITS.code },
};

const inlineCss: Plugin = {
  name: "inline-css",
  resolveId: { filter: { id: INLINE_CSS }, handler: (source, importer = "") => sheetPath(source, importer) },
  load: { filter: { id: INLINE_CSS }, handler: async (id) => ({ code: await sheetModule(id), moduleType: "js" }) },
};

/**
 * One chunk each for what every element needs, every job, every widget that takes files, and every tool. Many small
 * chunks compress badly.
 */
const CHUNKS: CodeSplittingGroup[] = [
  { name: "core", tags: ["$initial"] },
  { name: "jobs", test: /sdk.src.(after-upload|backends.server.runner)\.ts$/ },
  {
    name: "files",
    test: /src.*(useDropzone|useFilewright|formatNames|NeverUpload|PasswordInput|Progress|TaskRow.Thumbnail|useSignalValue|useWarmUp)\.tsx?$/,
  },
  { name: "tools", test: /src.(convert.(TaskRow|OptionsForm|Workbench)|hooks.useFileTool|tasks.list-).*\.tsx?$/ },
  { name: "converter", test: /src.convert.Converter.*\.tsx$/ },
];

/**
 * Builds the script of the custom elements. It uses Rolldown, since esbuild cannot be told what belongs in one chunk.
 */
export async function buildEmbed(folder: string, target: string[]): Promise<void> {
  await build({
    input: path("src/embed/embed.ts"),
    platform: "browser",
    transform: { target, define: { "process.env.NODE_ENV": '"production"' } },
    moduleTypes: { ".css": "text" },
    // `"use client"` in the icons means nothing here.
    onLog: (level, log, print) => log.code === "MODULE_LEVEL_DIRECTIVE" || print(level, log),
    plugins: [inlineTraits, inlineCss],
    // No chunk may import `embed.js`: a page that loads it as `embed.js?v=2` would run it twice.
    preserveEntrySignatures: "strict",
    resolve: {
      // The embed brings its own renderer, and Preact's is a tenth the size of React's.
      alias: {
        "react/jsx-runtime": "preact/compat/jsx-runtime",
        "react-dom/client": "preact/compat/client",
        react: path("src/embed/react.ts"),
        "@filewright/sdk": path("../sdk/src/index.ts"),
        "filewright-styles": path("dist/styles.css"),
      },
    },
    output: {
      dir: folder,
      minify: true,
      hashCharacters: "hex",
      chunkFileNames: "[name]-[hash].js",
      codeSplitting: { groups: CHUNKS },
    },
  });
  // The server sends these as they are. Compressing for each request would have to use a lower level.
  for (const name of await readdir(folder)) {
    await writeFile(join(folder, `${name}.br`), brotliCompressSync(await readFile(join(folder, name))));
  }
  await copyDevice(join(folder, "device"));
}

/** The codecs have many megabytes, for which the best level would take minutes. */
async function copyDevice(folder: string): Promise<void> {
  await cp(path("../device/dist"), folder, { recursive: true, filter: (file) => !file.endsWith(".d.ts") });
  const params = { [constants.BROTLI_PARAM_QUALITY]: QUICK_BROTLI_LEVEL };
  for (const name of await readdir(folder, { recursive: true })) {
    if (!/\.(m?js|wasm)$/.test(name)) continue;
    await writeFile(join(folder, `${name}.br`), brotliCompressSync(await readFile(join(folder, name)), { params }));
  }
}
