import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { createClient } from "../src/node.ts";
import { createLane } from "../src/waiting.ts";
import { reply, serve } from "./support/serve.ts";

afterEach(() => vi.useRealTimers());

describe("the GET helper", () => {
  async function start() {
    const asked: string[] = [];
    const baseUrl = await serve(({ url = "" }, response) => {
      asked.push(url);
      if (url.includes("broken")) reply(response, 403, { error: "Not yours.", code: "forbidden" });
      else reply(response, 200, url.includes("bare") ? { plain: true } : { data: asked.length });
    });
    return { asked, client: createClient({ baseUrl: `${baseUrl}/` }) };
  }

  test("asks once in five minutes for each path and params", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const { client, asked } = await start();
    const same = [client.get("list", { a: 1, b: "x y" }), client.get("/api/list", { b: "x y", a: 1, c: undefined })];
    expect(await Promise.all(same)).toEqual([1, 1]);
    expect(await client.get("list")).toBe(2);
    vi.advanceTimersByTime(299_999);
    expect(await client.get("list")).toBe(2);
    vi.advanceTimersByTime(1);
    expect(await client.get("list")).toBe(3);
    expect(asked).toEqual(["/api/list?a=1&b=x+y", "/api/list", "/api/list"]);
  });

  test("forgets one entry, a path or everything", async () => {
    const { client } = await start();
    const all = async () => [await client.get("a", { n: 1 }), await client.get("a", { n: 10 }), await client.get("ab")];
    await all();
    client.invalidate("a", { n: 1 });
    expect(await all()).toEqual([4, 2, 3]);
    client.invalidate("a");
    expect(await all()).toEqual([5, 6, 3]);
    client.invalidate();
    expect(await all()).toEqual([7, 8, 9]);
  });

  test("holds loading, data and error, and keeps no failure", async () => {
    const { client, asked } = await start();
    const [good, bad] = [client.query("bare"), client.query("broken")];
    expect(good.value).toEqual({ loading: true, data: null, error: null });
    await expect.poll(() => good.value).toEqual({ loading: false, data: { plain: true }, error: null });
    await expect.poll(() => bad.value).toMatchObject({ loading: false, error: { code: "forbidden", status: 403 } });
    await expect(client.get("broken")).rejects.toThrow("Not yours.");
    expect(asked).toHaveLength(3);
  });
});

test.each([200, 404])("a site that answers %i with a page is a wrong baseUrl", async (status) => {
  const baseUrl = await serve((_, response) => response.writeHead(status).end("<!doctype html>"));
  await expect(createClient({ baseUrl }).formats()).rejects.toMatchObject({
    code: "wrong_base_url",
    message: `"${baseUrl}" is not a Filewright server. Set baseUrl to its address, without /api.`,
  });
});

test("a server that never answers is unreachable", async () => {
  const baseUrl = await serve((request) => request.socket.destroy());
  await expect(createClient({ baseUrl }).stats()).rejects.toMatchObject({
    code: "unreachable",
    params: { url: baseUrl },
  });
});

test.each(["3600", new Date(Date.now() + 3_600_000).toUTCString()])("a wait until %s is not sat out", async (wait) => {
  const refusal = { error: "Slow down.", code: "rate_limited" };
  const baseUrl = await serve((_, response) => reply(response, 429, refusal, { "retry-after": wait }));
  await expect(createClient({ baseUrl }).stats()).rejects.toMatchObject({ code: "rate_limited", status: 429 });
});

test("credentials go as a bearer token, asked for anew each time", async () => {
  const baseUrl = await serve(({ headers }, response) => reply(response, 200, { data: headers.authorization ?? null }));
  let count = 0;
  const renewing = createClient({ baseUrl, token: async () => `t${++count}` });
  expect([await renewing.get("a"), await renewing.get("b")]).toEqual(["Bearer t1", "Bearer t2"]);
  expect(await createClient({ baseUrl, apiKey: "key" }).get("a")).toBe("Bearer key");
  expect(await createClient({ baseUrl }).get("a")).toBeNull();
});

test("a lane keeps its width and order through failures and aborts", async () => {
  const outcomes = fc.array(fc.constantFrom("done", "failed", "aborted"), { maxLength: 20 });
  await fc.assert(
    fc.asyncProperty(fc.scheduler(), fc.integer({ min: 1, max: 4 }), outcomes, async (scheduler, width, outcomes) => {
      const lane = createLane(width);
      const started: number[] = [];
      let [running, most] = [0, 0];
      const all = outcomes.map((outcome, index) => {
        const work = async () => {
          started.push(index);
          most = Math.max(most, ++running);
          await scheduler.schedule(Promise.resolve());
          running -= 1;
          if (outcome === "failed") throw new Error(outcome);
        };
        return lane(work, outcome === "aborted" ? AbortSignal.abort() : undefined);
      });
      const settled = await scheduler.waitFor(Promise.allSettled(all));
      expect(most).toBeLessThanOrEqual(width);
      expect(started).toEqual(outcomes.flatMap((outcome, index) => (outcome === "aborted" ? [] : index)));
      expect(settled.map(({ status }) => status === "fulfilled")).toEqual(outcomes.map((one) => one === "done"));
    }),
    { seed: 1, numRuns: 50 },
  );
});
