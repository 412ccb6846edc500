import { createClient, getAccount, verifyWebhook } from "@filewright/sdk";
import { beforeAll, expect, test } from "vitest";
import { bearing, NOTE, newKey, newToken, newUser, pack } from "../../../test/accounts/users.ts";
import { SIGNATURE, startBucket } from "../../../test/bucket.ts";
import { refusal, useServer } from "../../../test/harness.ts";
import { smallPicture } from "../../../test/samples.ts";
import { answer } from "../../../test/site.ts";
import { readSettings } from "../../settings.ts";
import { withFixedSettings } from "./fixed-settings.ts";

const server = useServer();
let key: Awaited<ReturnType<typeof newKey>>;
beforeAll(async () => {
  key = await newKey(await newUser(server));
});

const tokenFor = (limits: object) => newToken(key.api, { tools: ["archive"], ...limits });
const account = () => getAccount(createClient({ baseUrl: server.url, apiKey: key.key }));
const codeOf = async (work: Promise<unknown>) => (await refusal(work)).code;

async function submit(api, more = {}) {
  return api.json("POST", "/api/jobs", { tool: "archive", inputs: [(await api.upload(NOTE)).filename], ...more });
}

test("nobody else reaches a subject's jobs and uploads, but a renewed token and the key do", async () => {
  const ann = await tokenFor({ subject: "ann" });
  const { filename } = await ann.upload(NOTE);
  const request = { tool: "archive", inputs: [filename], keep_inputs: true };
  const once = (api) => api.withHeaders({ "idempotency-key": "same" }).json("POST", "/api/jobs", request);
  const job = await ann.finish(await once(ann));
  const tus = { "tus-resumable": "1.0.0", "upload-length": "7" };
  const partial = (await ann.withHeaders(tus).request("POST", "/api/tus")).headers.get("location");

  const otherAnn = await newToken((await newKey(await newUser(server))).api, { tools: ["archive"], subject: "ann" });
  for (const other of [await tokenFor({ subject: "bo" }), await tokenFor({}), otherAnn, server]) {
    const path = `/api/jobs/${job.id}`;
    const attempts = [
      ["GET", path],
      ["GET", `${path}/events`],
      ["POST", `${path}/cancel`],
      ["DELETE", path],
      ["GET", `/api/upload/${filename}`],
      ["DELETE", partial],
    ];
    for (const [method, route] of attempts)
      expect(await codeOf(other.withHeaders(tus).request(method, route))).toBe("not_found");
    expect(await codeOf(once(other))).toBe("not_found");
    expect(await codeOf(other.request("POST", "/api/previews", { file: filename }))).toBe("not_found");
    await other.request("DELETE", `/api/upload/${filename}`);
  }
  expect(await codeOf(ann.request("GET", "/api/account/activity"))).toBe("forbidden");
  expect(await codeOf(ann.request("GET", `/api/jobs/${(await pack(key.api)).job.id}`))).toBe("not_found");

  const renewed = await tokenFor({ subject: "ann" });
  expect((await once(renewed)).id).toBe(job.id);
  await renewed.withHeaders(tus).request("DELETE", partial);
  for (const own of [renewed, key.api]) {
    await own.request("GET", `/api/upload/${filename}`);
    await own.request("POST", "/api/previews", { file: filename });
  }
  expect(await account().usage({ subject: "ann" })).toMatchObject({ used: 1 });
  expect(await account().usage()).toMatchObject({ used: 2 });
  expect((await account().activity({ subject: "ann" })).entries).toMatchObject([{ id: job.id, subject: "ann" }]);
});

test("a failed job gives its place in the quota back, but a failed delivery does not", async () => {
  const token = await tokenFor({ tools: ["archive", "prepare"], max_jobs: 1 });
  expect(await codeOf(token.run("prepare", [{ name: "a.txt", content: "Long." }], { max_bytes: 1 }))).toBe(
    "limit_exceeded",
  );
  await token.finish(await submit(token, { deliver_to: (await startBucket(answer(400))).a }));
  expect(await refusal(submit(token))).toMatchObject({ code: "out_of_credits", params: { reason: "token_quota" } });
});

test("fixed options are filled in, and no variant, tool or route gets around them", async () => {
  const options = { to: "jpg", width: 8 };
  const { token } = await account().createToken({ tools: ["convert", "prepare", "archive"], options });
  const page = bearing(server, token);
  const picture = await smallPicture();
  const { filename, tools, refusals } = await page.upload(picture);
  expect([tools, refusals.archive.code, refusals.merge.code]).toEqual([
    ["convert", "prepare"],
    "forbidden",
    "forbidden",
  ]);
  for (const [route, body] of [
    ["jobs", { tool: "prepare", inputs: [filename], options: { width: 9 } }],
    ["jobs", { tool: "prepare", inputs: [filename], options: { target_format: "" } }],
    ["jobs", { tool: "prepare", inputs: [filename], options: { variants: { a: { target_format: "png" } } } }],
    ["jobs", { tool: "archive", inputs: [filename] }],
    ["convert", { filename, target_format: "png" }],
  ]) {
    expect(await codeOf(page.request("POST", `/api/${route}`, body))).toBe("forbidden");
  }

  const client = createClient({ baseUrl: server.url, token });
  const variants = { smallOne: { to: "JPEG", maxBytes: 9000 } };
  const { files } = await client.prepare([new File([picture.content], "a.png")], { variants });
  expect(files).toMatchObject([{ name: "a-smallOne.jpg", variant: "smallOne" }]);
  expect(
    (await page.upload({ name: "a.jpg", content: new Uint8Array(await (await files[0].file()).arrayBuffer()) })).details
      .width,
  ).toBe(8);
});

test("a token's metadata, destination and webhook reach the host, and the page can neither read nor change them", async () => {
  const { a, b, stored, site } = await startBucket();
  const webhookSecret = `whsec_${"A".repeat(32)}`;
  const metadata = { form_id: "cv", post: { id: 7, teams: ["a", "b"] } };
  const limits = { subject: "cy", metadata, deliverTo: a, webhookUrl: b, webhookSecret };
  const { token } = await account().createToken({ tools: ["archive"], ...limits });
  expect(
    token
      .split(".")
      .map((part) => Buffer.from(part, "base64url"))
      .join(),
  ).not.toContain(SIGNATURE);
  const page = bearing(server, token);
  for (const change of [{ metadata: { ...metadata, paid: true } }, { deliver_to: b }, { webhook_url: site.origin }]) {
    expect(await codeOf(submit(page, change))).toBe("forbidden");
  }

  const { id } = await submit(page);
  await expect.poll(() => Object.keys(stored)).toEqual(["a", "b"]);
  const event = await verifyWebhook(stored.b.content, stored.b.headers, webhookSecret);
  expect(event.data).toMatchObject({ id, status: "succeeded", subject: "cy", metadata });
  expect(JSON.stringify(event)).not.toContain(SIGNATURE);

  const { files } = await account().verifyJob(id, { subject: "cy", metadata });
  expect(Buffer.from(await (await files[0].file()).arrayBuffer())).toEqual(stored.a.content);
  const anonymous = await server.finish(await submit(server, { subject: "cy", metadata }));
  for (const [given, expected] of [
    [anonymous.id, { subject: "cy" }],
    [id, { subject: "bo" }],
    [id, { subject: "cy", metadata: { form_id: "avatar" } }],
    [id, { subject: "cy", metadata: { post: { id: 7, teams: ["a"] } } }],
    ["../account/usage", { subject: "cy" }],
  ]) {
    await expect(account().verifyJob(given, expected)).rejects.toMatchObject({ code: "not_found" });
  }
  await expect(account().verifyJob(anonymous.id, { subject: undefined })).rejects.toThrow("subject");
  await page.request("DELETE", `/api/jobs/${id}?keep=history`);
  await expect(account().verifyJob(id, { subject: "cy" })).rejects.toMatchObject({ code: "expired" });
});

test("a page delivers only to the listed origins, and on a closed server nowhere without a list", () => {
  const deliver = (FILEWRIGHT_ACCESS: string, deliver_origins?: string[]) => () =>
    withFixedSettings(
      { deliver_to: { a: "https://b.example/a" } },
      { deliver_origins },
      readSettings({ FILEWRIGHT_ACCESS }),
    );
  expect(deliver("public")).not.toThrow();
  expect(deliver("keys", ["https://B.example:443/"])).not.toThrow();
  expect(deliver("keys")).toThrow("deliver_origins");
  expect(deliver("public", ["https://b.example.org"])).toThrow("deliver_origins");
});

test.each([
  { maxJob: 1 },
  { subject: "" },
  { subject: undefined },
  { maxJobs: Number.NaN },
  { options: { widht: 3 } },
  { options: { width: 0 } },
  { options: { to: "pfd" } },
  { tools: ["prepare"], options: { variants: { a: { to: "pfd" } } } },
  { webhookUrl: "https://example.invalid" },
  { metadata: { text: "a".repeat(5000) } },
  { options: { password: "a".repeat(4000) }, metadata: { text: "a".repeat(4000) } },
])("no token is made with mistaken limits (%#)", async (limits) => {
  await expect(account().createToken({ tools: ["convert"], ...limits })).rejects.toMatchObject({
    code: "invalid_request",
  });
});

test("no token is made whose URLs do not suit its fixed variants", async () => {
  const { a, b } = await startBucket();
  const create = (deliver_to: unknown) =>
    tokenFor({ tools: ["prepare"], options: { variants: { a: {}, b: {} } }, deliver_to });
  for (const wrong of [a, { a, c: b }]) expect((await refusal(create(wrong))).params.field).toBe("deliver_to");
  await create({ a, b });
});
