import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { expect, test } from "vitest";
import { fromMarkdown } from "../../apps/server/test/documents/make.ts";
import { serve } from "../../packages/sdk/test/support/serve.ts";
import { press } from "../support/actions.ts";
import { snippetsOf } from "../support/manual.ts";
import { see, useSite } from "../support/site.ts";

const { newPage, server } = useSite();
const letter = fromMarkdown("letter.docx", "Dear harbour master");

/** The files of a React page, as Vite builds it from the built packages. */
async function bundle(code: string) {
  const input = join(import.meta.dirname, "host.js");
  const source = `import { createElement } from "react"; import { createRoot } from "react-dom/client"; ${code}
    createRoot(document.querySelector("main")).render(page);`;
  const { output } = await build({
    configFile: false,
    logLevel: "error",
    define: { "process.env.NODE_ENV": '"production"' },
    plugins: [
      { name: "host", resolveId: (id) => (id === input ? id : null), load: (id) => (id === input ? source : null) },
    ],
    build: {
      write: false,
      // Without `tsconfig`, the SDK is the built one and not its sources.
      rolldownOptions: { input, tsconfig: false, output: { entryFileNames: "main.js", assetFileNames: "main.css" } },
    },
  });
  return Object.fromEntries(output.map(({ fileName, code, source }) => [`/${fileName}`, code ?? source]));
}

const COMPONENTS = {
  field: ["FileField", { name: "cv", to: "pdf", combine: true, maxBytes: 2_000_000, required: true }],
  converter: ["Converter", { to: "pdf" }],
};

async function reactPage(widget: string) {
  const [name, props] = COMPONENTS[widget];
  const files = await bundle(`
    import { ${name}, FilewrightProvider } from "@filewright/react-widgets";
    import "@filewright/react-widgets/styles.css";
    import { createClient } from "@filewright/sdk";
    const client = createClient({ baseUrl: "${server.url}" });
    const page = createElement(FilewrightProvider, { client }, createElement(${name}, ${JSON.stringify(props)}));`);
  return {
    ...files,
    "/": '<link rel="stylesheet" href="/main.css"><script type="module" src="/main.js"></script><main></main>',
  };
}

/** React itself, which the host's page has anyway. */
const reactBytes = bundle('const page = createElement("p");').then((files) => gzipSync(files["/main.js"]).length);

/** The README's own example of the element. */
function scriptPage(widget: string) {
  const { code } = snippetsOf("README.md").find(({ code }) => code.includes(`<filewright-${widget}`));
  return { "/": code.replace("https://convert.example", server.url) };
}

test.for([
  ["field", "a script tag", 50_000],
  ["field", "React", 40_000],
  ["converter", "a script tag", 62_000],
  ["converter", "React", 54_000],
] as const)("the %s by %s finishes a conversion in %i bytes", async ([widget, way, limit]) => {
  const files = way === "React" ? await reactPage(widget) : scriptPage(widget);
  const host = await serve(({ url = "" }, response) => {
    const type = { js: "text/javascript", css: "text/css" }[url.split(".").pop() ?? ""] ?? "text/html";
    response.writeHead(200, { "content-type": type, "content-encoding": "gzip" }).end(gzipSync(files[url] ?? ""));
  });
  const page = await newPage();
  const session = await page.context().newCDPSession(page);
  const loaded = new Map<string, { url: string; bytes: number }>();
  // Streams of events are cut off and never finish, so bodies are counted as they arrive, and again at their end.
  session.on("Network.responseReceived", ({ requestId, response: { url, encodedDataLength } }) =>
    loaded.set(requestId, { url, headers: encodedDataLength, bytes: 0 }),
  );
  session.on("Network.dataReceived", ({ requestId, dataLength }) => (loaded.get(requestId).bytes += dataLength));
  session.on("Network.loadingFinished", ({ requestId, encodedDataLength }) => {
    const request = loaded.get(requestId);
    if (request) request.bytes = Math.max(0, encodedDataLength - request.headers);
  });
  await session.send("Network.enable");

  await page.goto(host);
  await page.locator("input[type=file]").setInputFiles(await letter);
  if (widget === "converter") await press(page, "Convert");
  await see(page, widget === "field" ? "Ready to send" : "Done");
  await page.waitForLoadState("networkidle");

  const counted = [...loaded.values()].filter(({ url }) => !/\/api\/download\/|\/preview$|:\d+\/$/.test(url));
  const total = counted.reduce((sum, { bytes }) => sum + bytes, way === "React" ? -(await reactBytes) : 0);
  const list = counted.map(({ url, bytes }) => `${basename(url)} ${bytes}`).join(", ");
  console.info(`The ${widget} by ${way}: ${total} bytes in ${counted.length} replies`);
  expect(counted.filter(({ url }) => url.endsWith("/api/formats"))).toEqual([]);
  expect(counted.filter(({ url }) => /\/api\/warm\?.*to=pdf/.test(url))).not.toEqual([]);
  expect(total, list).toBeGreaterThan(limit / 2);
  expect(total, list).toBeLessThanOrEqual(limit);
});
