import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { buffer } from "node:stream/consumers";
import { createClient, getAccount } from "@filewright/sdk";
import { objects, presign, put } from "./storage.js";

const { FILEWRIGHT_URL = "http://127.0.0.1:5000", FILEWRIGHT_API_KEY, HOST = "127.0.0.1", PORT = "3000" } = process.env;
if (!FILEWRIGHT_API_KEY) throw new Error("Set FILEWRIGHT_API_KEY to a key of your Filewright account.");

const client = createClient({ baseUrl: FILEWRIGHT_URL, apiKey: FILEWRIGHT_API_KEY });
const VARIANTS = ["large", "small"];
const MAX_REQUEST_BYTES = 2_000_000;
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".webp": "image/webp" };
// A real app takes this from its session.
const user = "user-1";
let origin = "";

/** @type {(urlOf: (variant: string) => string) => Response} */
const eachVariant = (urlOf) => Response.json(Object.fromEntries(VARIANTS.map((variant) => [variant, urlOf(variant)])));

/**
 * The form sends only a job's id, which its user could have changed. The job's subject says whose it is.
 * @param {string} jobId
 * @returns {Promise<Response>}
 */
async function saveAvatar(jobId) {
  await getAccount(client).verifyJob(jobId, { subject: user });
  for (const variant of VARIANTS) {
    const draft = objects.get(`drafts/${user}/${variant}`);
    if (!draft) return new Response("The picture has not arrived.", { status: 409 });
    objects.set(`/avatars/${user}/${variant}.webp`, draft);
  }
  await client.jobs.delete(jobId);
  return eachVariant((variant) => `/avatars/${user}/${variant}.webp?${Date.now()}`);
}

/**
 * @param {import("node:http").IncomingMessage} request
 * @returns {Promise<Response>}
 */
async function answer(request) {
  const { pathname } = new URL(request.url ?? "", origin);
  if (request.method === "GET") {
    const path = pathname === "/" ? "/index.html" : pathname;
    const content = objects.get(path) ?? (await readFile(new URL(`dist${path}`, import.meta.url)));
    return new Response(new Uint8Array(content), { headers: { "content-type": TYPES[extname(path)] ?? "text/plain" } });
  }
  if (!(Number(request.headers["content-length"]) <= MAX_REQUEST_BYTES)) return new Response(null, { status: 413 });
  const body = await buffer(request);
  if (request.method === "PUT") return new Response(null, { status: put(pathname, body) ? 200 : 403 });
  if (pathname === "/api/session") {
    const token = await getAccount(client).createToken({ tools: ["prepare"], subject: user, maxJobs: 50 });
    return Response.json({ ...token, baseUrl: FILEWRIGHT_URL });
  }
  if (pathname === "/api/upload-urls") return eachVariant((variant) => origin + presign(`drafts/${user}/${variant}`));
  if (pathname !== "/api/avatar") return new Response(null, { status: 404 });
  const form = await new Response(body, {
    headers: { "content-type": `${request.headers["content-type"]}` },
  }).formData();
  return saveAvatar(String(form.get("avatar")));
}

const server = createServer(async (request, response) => {
  const reply = await answer(request).catch((error) => {
    console.error(error);
    return new Response("Bad request.", { status: 400 });
  });
  response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(Buffer.from(await reply.arrayBuffer()));
});
server.listen(Number(PORT), HOST, () => {
  origin = `http://${HOST}:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
  console.log(`Open ${origin}`);
});
