import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { createClient } from "@filewright/sdk";
import { build } from "esbuild";
import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { expect, test } from "vitest";

const root = join(import.meta.dirname, "../..");

test("the client, the provider, the converter and its styles come to at most 30 kB", async () => {
  const contents = `
    export { createClient } from "@filewright/sdk";
    export { Converter, FilewrightProvider } from "@filewright/react-widgets";
    import "@filewright/react-widgets/styles.css";`;
  const { metafile, outputFiles } = await build({
    stdin: { contents, resolveDir: root },
    bundle: true,
    minify: true,
    splitting: true,
    format: "esm",
    external: ["react", "react-dom"],
    // The published SDK, not the sources that tsconfig.json points at.
    tsconfigRaw: {},
    outdir: "out",
    write: false,
    metafile: true,
    logLevel: "error",
  });
  const loadedAtOnce = new Set(["out/stdin.js", "out/stdin.css"]);
  for (const path of loadedAtOnce) {
    for (const { kind, external, path: chunk } of metafile.outputs[path].imports) {
      if (kind === "import-statement" && !external) loadedAtOnce.add(chunk);
    }
  }
  const sizes = outputFiles
    .filter(({ path }) => loadedAtOnce.has(`out/${basename(path)}`))
    .map((file) => gzipSync(file.contents).length);
  const total = sizes.reduce((sum, size) => sum + size);
  console.info(`${total} bytes, gzipped`);
  expect(sizes).toHaveLength(loadedAtOnce.size);
  expect(total).toBeLessThanOrEqual(30_000);
});

test("the entry is a client module with named exports", async () => {
  const entry = await readFile(join(root, "dist/index.js"), "utf8");
  expect(entry).toMatch(/^"use client";/);
  expect(entry).not.toContain("export *");
});

test.each([
  ["Converter", "Choose files"],
  ["ClassicConverter", "Convert File"],
  ["Counter", "900,000,000"],
  ["Compressor", "PDF, PNG, JPEG"],
  ["PdfMerger", "Choose files"],
  ["YouTubeTranscript", "Get transcript"],
])("%s renders on a server, with no request and no inline style", async (name, text) => {
  const widgets = await import("../../dist/index.js");
  const requests = [];
  const client = createClient({ fetch: async (request) => requests.push(request) });
  const html = renderToString(createElement(widgets.FilewrightProvider, { client }, createElement(widgets[name])));
  expect(html).toContain(text);
  expect(html).not.toContain("style=");
  expect(requests).toEqual([]);
});
