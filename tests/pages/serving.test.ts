import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../apps/server/src/paths.ts";
import { useServer } from "../../apps/server/test/harness.ts";
import { PATHS, readBuilt } from "./built-site.ts";

const server = useServer();
const get = (path: string, url = server.url) => fetch(url + path, { redirect: "manual" });
const markupOf = (path: string) => readBuilt(`pages${path}/index.html`);
const all = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, found = ""]) => found);

describe("the built pages", () => {
  test("cover every named route, and every file of the manual", () => {
    const named = `/ signup signin about security terms contact privacy-policy data-deletion dashboard dashboard/old
      admin/users admin/contact-messages profile reset-sent reset-password audio-converter document-converter
      ebook-converter image-converter video-converter font-converter compress-pdf compress-png compress-jpg compress-video pdf-ocr
      protect-pdf unlock-pdf repair-pdf
      merge-pdf save-website-pdf website-png-screenshot website-jpg-screenshot youtube-transcript youtube-downloader
      video-transcriber create-archive extract-archive old-landing convert/heic-to-jpg docs`;
    expect(PATHS).toEqual(expect.arrayContaining(named.split(/\s+/).map((name) => name.replace(/^\/?/, "/"))));
    const files = readdirSync(packagePath("docs"), { recursive: true, encoding: "utf8" });
    expect(PATHS.filter((path) => path.startsWith("/docs"))).toHaveLength(
      files.filter((file) => file.endsWith(".md")).length,
    );
  });

  test.each(PATHS)("%s has a title, a description, one heading and no broken link", (path) => {
    const [head = "", body = ""] = markupOf(path).split("<body>");
    expect(all(head, /<title>(.+?)<\/title>/g)).toHaveLength(1);
    expect(head).toMatch(/<meta name="description" content="[^"]{10}/);
    expect(all(body, /(<h1)/g)).toHaveLength(1);

    const links = all(body, /<a [^>]*href="([/#][^"]*)"/g).filter((href) => !/^\/(storybook|api\/|embed)/.test(href));
    const broken = links.filter((href) => {
      const { pathname, hash } = new URL(href, `http://site${path}`);
      return !PATHS.includes(pathname) || (hash && !markupOf(pathname).includes(`id="${decodeURI(hash.slice(1))}"`));
    });
    expect(broken).toEqual([]);
  });

  test("load their chunks from /static/js/{id}.{hash}.chunk.js", () => {
    const chunks = readdirSync(packagePath("apps/site/dist/static/js")).filter((name) => !name.startsWith("main."));
    expect(chunks.length).toBeGreaterThan(20);
    expect(chunks.filter((name) => !/^[\w-]+\.[\w-]{8}\.chunk\.js$/.test(name))).toEqual([]);
  });
});

describe("the server", () => {
  test("compresses, and lets only hashed files be kept", async () => {
    const [script = ""] = all(markupOf("/"), /src="(\/static\/js\/main[^"]+)"/g);
    const caching = {
      "/": "no-cache",
      "/sw.js": "no-cache",
      "/embed/embed.js": "no-cache",
      "/embed/device/index.js": "no-cache",
      "/api/formats": "no-store",
    };
    for (const [path, expected] of Object.entries({ ...caching, [script]: "public, max-age=31536000, immutable" })) {
      const { headers } = await get(path);
      expect(headers.get("cache-control"), path).toBe(expected);
      expect(headers.get("content-encoding"), path).toMatch(/gzip|br/);
    }
  });

  test("serves the device's codecs to any origin, compressed and for good", async () => {
    const [path] = all(await (await get("/embed/device/index.js")).text(), /(assets\/[\w.-]+\.wasm)/g);
    const { headers } = await fetch(`${server.url}/embed/device/${path}`, {
      headers: { origin: "https://host.example", "accept-encoding": "br" },
    });
    expect(Object.fromEntries(headers)).toMatchObject({
      "content-type": "application/wasm",
      "content-encoding": "br",
      "cache-control": "public, max-age=31536000, immutable",
      "access-control-allow-origin": "*",
    });
  });

  test("allows the one inline script by its hash, and no other", async () => {
    const response = await get("/");
    const inline = all(await response.text(), /<script>(.*?)<\/script>/gs);
    const hashes = inline.map((script) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`);
    const policy = response.headers.get("content-security-policy");
    expect(hashes).toHaveLength(1);
    expect(policy).toContain(`script-src 'self' 'wasm-unsafe-eval' ${hashes[0]};`);
    expect(policy).not.toContain("'unsafe");
  });

  test("answers an unknown address with 404: a page for people, and JSON for the API and for scripts", async () => {
    for (const path of ["/nothing", "/convert/a-to-b", "/docs/nothing", "/site.json", "/pages/index.html"]) {
      const response = await get(path);
      expect([response.status, await response.text()], path).toEqual([404, expect.stringContaining("Page not found")]);
    }
    for (const path of ["/api/nothing", "/static/js/gone.12345678.chunk.js"]) {
      const response = await get(path);
      expect([response.status, await response.json()], path).toMatchObject([404, { code: "not_found" }]);
    }
  });

  test("leads a page's other spellings to the page", async () => {
    const response = await get("/Merge-PDF/?from=mail");
    expect([response.status, response.headers.get("location")]).toEqual([308, "/merge-pdf?from=mail"]);
  });

  test("serves the embed to other origins, the widget catalogue and the drives' callback", async () => {
    for (const path of ["/embed.js", "/embed/embed.js"]) {
      const { headers } = await fetch(server.url + path, { headers: { origin: "https://shop.example" } });
      expect(headers.get("content-type")).toContain("javascript");
      expect(headers.get("access-control-allow-origin")).toBe("*");
    }
    for (const path of ["/storybook", "/cloud-callback.html", "/cloud-callback.js"]) {
      expect((await fetch(server.url + path)).status, path).toBe(200);
    }
  });

  test("lists every pair and tool in the sitemap, and no private page", async () => {
    const listed = all(await (await get("/sitemap.xml")).text(), /<loc>(.*?)<\/loc>/g);
    const open = PATHS.filter((path) => !/^\/(admin|dashboard|profile|reset)/.test(path));
    expect(listed).toEqual(open.map((path) => server.url + path));
    expect(await (await get("/robots.txt")).text()).toContain(`Sitemap: ${server.url}/sitemap.xml`);
    expect((await get("/profile")).headers.get("x-robots-tag")).toBe("noindex");
  });
});
