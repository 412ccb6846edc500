import { randomBytes, randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { createClient, getAccount, isFilewrightError, verifyWebhook } from "@filewright/sdk";

const { FILEWRIGHT_URL = "http://127.0.0.1:5000", FILEWRIGHT_API_KEY, HOST = "127.0.0.1", PORT = "3000" } = process.env;
if (!FILEWRIGHT_API_KEY) throw new Error("Set FILEWRIGHT_API_KEY to a key of your Filewright account.");

const client = createClient({ baseUrl: FILEWRIGHT_URL, apiKey: FILEWRIGHT_API_KEY });
const account = getAccount(client);
// A real app keeps one secret in its settings, so that webhooks still verify after a restart.
const webhookSecret = `whsec_${randomBytes(32).toString("base64")}`;
const metadata = { form: "application" };
const MAX_REQUEST_BYTES = 100_000;
let origin = "";

/** @typedef {{ headers: import("node:http").IncomingHttpHeaders, body: string, user: string }} Incoming */

/** @type {Record<string, (request: Incoming) => Promise<object>>} */
const ROUTES = {
  // The page gets a token that can do one thing, for one user. It cannot read the webhook's secret.
  "/token": ({ user }) =>
    account.createToken({
      tools: ["prepare"],
      subject: user,
      maxJobs: 10,
      options: { to: "pdf", combine: true, maxBytes: 2_000_000 },
      metadata,
      webhookUrl: `${origin}/webhook`,
      webhookSecret,
    }),

  async "/webhook"({ body, headers }) {
    /** @type {import("@filewright/sdk").WebhookEvent} */
    const { type, data } = await verifyWebhook(body, headers, webhookSecret);
    console.log(`${type} for ${data.subject}`);
    return {};
  },

  // The form sends only a job's id, which its user could have changed.
  async "/apply"({ body, user }) {
    const job = await account.verifyJob(new URLSearchParams(body).get("cv"), { subject: user, metadata });
    const saved = join("applications", `${job.id}.pdf`);
    await job.files[0]?.save(saved);
    // Without its files, the job cannot be submitted a second time.
    await client.jobs.delete(job.id, { keep: "history" });
    return { saved, credits: (await account.usage({ subject: user })).used };
  },
};

const server = createServer(async (request, response) => {
  const { method, url = "", headers } = request;
  const route = method === "POST" && ROUTES[url];
  if (!route) return response.writeHead(404).end();
  if (!(Number(headers["content-length"]) <= MAX_REQUEST_BYTES)) return response.writeHead(413).end();
  // A real app takes the user's id from its session.
  const user = /\bvisitor=([\w-]{36})/.exec(headers.cookie ?? "")?.[1] ?? randomUUID();
  response.setHeader("set-cookie", `visitor=${user}; HttpOnly; SameSite=Lax`);
  response.setHeader("content-type", "application/json");
  try {
    return response.end(JSON.stringify(await route({ headers, user, body: await text(request) })));
  } catch (error) {
    if (isFilewrightError(error)) return response.writeHead(400).end(JSON.stringify({ code: error.code }));
    console.error(error);
    return response.writeHead(500).end("{}");
  }
});
server.listen(Number(PORT), HOST, () => {
  origin = `http://${HOST}:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
  console.log(`Listening on ${origin}`);
});
