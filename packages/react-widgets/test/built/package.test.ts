import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { createClient } from "@filewright/sdk";
import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { expect, test } from "vitest";
import { converterBytes } from "../../../../tests/support/bundle-size.ts";

const root = join(import.meta.dirname, "../..");

test("the client, the provider, the converter and its styles come to at most 30 kB", async () => {
  const total = await converterBytes(root, "@filewright");
  console.info(`${total} bytes, gzipped`);
  expect(total).toBeLessThanOrEqual(30_000);
});

test("every export comes from a client module that names it, as Next.js needs", async () => {
  const entry = await readFile(join(root, "dist/index.js"), "utf8");
  expect(entry).toMatch(/^(export \* from ".+";\n)+$/);
  for (const [, path] of entry.matchAll(/"(.+)"/g)) {
    expect(await readFile(join(root, "dist", path), "utf8")).toMatch(/^"use client";\nexport \{[^*]+$/);
  }
  const exported = async (module) => Object.keys(await module).sort();
  expect(await exported(import("../../dist/index.js"))).toEqual(await exported(import("../../src/index.ts")));
});

test.each([
  ["Converter", "Choose files"],
  ["ClassicConverter", "Convert File"],
  ["Counter", "fw-counter"],
  ["Compressor", "PDF, JPEG, PNG"],
  ["Preview", "fw-stack"],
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
