import { expect, test, vi } from "vitest";
import { NOTE, newKey, newUser } from "../../../test/accounts/users.ts";
import { SIGNATURE, startBucket } from "../../../test/bucket.ts";
import { refusal, useServer } from "../../../test/harness.ts";
import { smallPicture } from "../../../test/samples.ts";
import { answer, FORBIDDEN, startSite } from "../../../test/site.ts";

const server = useServer();
const rowOf = async ({ id }) => JSON.stringify(await server.running.service.jobStore.find(id));

async function start(deliver_to: unknown, api = server) {
  const inputs = [(await api.upload(NOTE)).filename];
  return api.json("POST", "/api/jobs", { tool: "archive", inputs, deliver_to });
}

test("each variant is stored with its type and length, after a failure that may pass", async () => {
  const { a, b, stored } = await startBucket(answer(503), (request) => request.socket.destroy());
  const inputs = [(await server.upload(await smallPicture())).filename];
  const options = { variants: { a: { target_format: "webp" }, b: { width: 4 }, kept: {} } };
  const submit = (deliver_to: unknown) =>
    server.json("POST", "/api/jobs", { tool: "prepare", inputs, options, deliver_to });
  for (const wrong of [a, { c: a }, { a, b: a }, {}, { a: "ftp" }]) {
    const { code, error } = await refusal(submit(wrong));
    expect([code, error.includes(SIGNATURE)]).toEqual(["invalid_request", false]);
  }

  const job = await server.finish(await submit({ a, b }));
  expect(job.status).toBe("succeeded");
  const { content } = await server.download(job.outputs[0]);
  const headers = {
    "content-type": "image/webp",
    "content-length": `${content.length}`,
    "x-ms-blob-type": "BlockBlob",
  };
  expect(stored).toMatchObject({ a: { content, headers }, b: { headers: { "content-type": "image/png" } } });
});

test("a refusal fails the job at once and for free, names the cause and shows no secret", async () => {
  const { api } = await newKey(await newUser(server));
  const expired = (request, response) => response.writeHead(403).end(`<Code>AccessDenied</Code><U>${request.url}</U>`);
  const { a, site } = await startBucket(expired, answer(401));
  const job = await api.finish(await start(a, api));
  expect(job).toMatchObject({ status: "failed", code: "fetch_failed", outputs: [], params: { status: 403 } });
  expect(job.error).toContain("AccessDenied");
  expect(JSON.stringify(job) + (await rowOf(job))).not.toContain(SIGNATURE);
  expect((await api.finish(await start(a, api))).params.status).toBe(401);
  expect(site.asked).toHaveLength(2);
  expect((await api.json("GET", "/api/account/usage")).used).toBe(0);
});

test("nothing reaches a private address, directly or by a redirect", async () => {
  const inside = await startSite(FORBIDDEN, {});
  expect((await refusal(start(inside.origin))).code).toBe("url_not_allowed");
  const { a } = await startBucket(answer(307, { location: inside.origin }));
  expect((await server.finish(await start(a))).params).toMatchObject({ reason: "delivery", cause: "redirect" });
  expect(inside.connections).toBe(0);
});

test("the URL is encrypted while the job runs, and a cancel ends the request and drops it", async () => {
  const closed = vi.fn();
  const { a, site } = await startBucket((_, response) => response.on("close", closed));
  const job = await start(a);
  await expect.poll(() => site.asked).toHaveLength(1);
  expect(await rowOf(job)).toMatch(/"status":"running".*"delivery":"/);
  expect(await rowOf(job)).not.toContain(SIGNATURE);
  await server.request("POST", `/api/jobs/${job.id}/cancel`);
  await expect.poll(() => closed).toHaveBeenCalled();
  expect(await rowOf(job)).toContain('"delivery":null');
});

test("one URL is not sent several files", async () => {
  const { a, site } = await startBucket();
  const inputs = [];
  for (const name of ["a.png", "b.png"]) inputs.push((await server.upload(await smallPicture(name))).filename);
  const job = await server.finish(await server.json("POST", "/api/jobs", { tool: "prepare", inputs, deliver_to: a }));
  expect([job.params.reason, site.asked]).toEqual(["not_one_file", []]);
});
