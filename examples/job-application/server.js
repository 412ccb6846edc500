import { randomUUID } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

const { FILEWRIGHT_URL = "http://127.0.0.1:5000", PORT = "3000" } = process.env;
const MAX_REQUEST_BYTES = 2_100_000;
const EMBED = new URL("dist/embed/", import.meta.resolve("@filewright/react-widgets/package.json"));
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  `connect-src ${FILEWRIGHT_URL}`,
  `img-src 'self' ${FILEWRIGHT_URL}`,
  "form-action 'self'",
  "require-trusted-types-for 'script'",
].join("; ");

const page = await readFile(new URL("public/index.html", import.meta.url), "utf8");

/** @typedef {[status: number, type: string, body: string | Buffer]} Reply */

/**
 * An ordinary upload handler: it does not know of Filewright. Anyone can post to it, so it checks the file itself.
 * @param {import("node:http").IncomingMessage} request
 * @returns {Promise<Reply>}
 */
async function receive(request) {
  if (!(Number(request.headers["content-length"]) <= MAX_REQUEST_BYTES)) return [413, "text/plain", "Too large."];
  const headers = { "content-type": request.headers["content-type"] ?? "" };
  const form = await new Response(await buffer(request), { headers }).formData();
  const cv = form.get("cv");
  if (!(cv instanceof File) || (await cv.slice(0, 5).text()) !== "%PDF-") return [400, "text/plain", "Send a PDF."];
  await mkdir("applications", { recursive: true });
  await writeFile(`applications/${randomUUID()}.pdf`, Buffer.from(await cv.arrayBuffer()));
  return [200, "text/plain", `Thank you, ${form.get("name")}. We have received ${cv.name}.`];
}

/**
 * @param {import("node:http").IncomingMessage} request
 * @returns {Promise<Reply>}
 */
async function answer(request) {
  const { method, url = "" } = request;
  const script = /^\/filewright\/([\w-]+\.js)$/.exec(url)?.[1];
  if (script) return [200, "text/javascript", await readFile(new URL(script, EMBED))];
  if (url === "/") return [200, "text/html", page.replace("https://convert.example", FILEWRIGHT_URL)];
  if (url === "/style.css") return [200, "text/css", await readFile(new URL("public/style.css", import.meta.url))];
  if (url === "/applications" && method === "POST") return receive(request);
  return [404, "text/plain", "Not found."];
}

const server = createServer(async (request, response) => {
  const [status, type, body] = await answer(request).catch(
    () => /** @type {Reply} */ ([400, "text/plain", "Bad request."]),
  );
  response.writeHead(status, { "content-type": `${type}; charset=utf-8`, "content-security-policy": POLICY }).end(body);
});
server.listen(Number(PORT), "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`Open http://127.0.0.1:${port}`);
});
