import type { KeysReply } from "@filewright/protocol";
import sharp from "sharp";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { bearing, NOTE, newKey, newToken, newUser, pack } from "../../test/accounts/users.ts";
import { refusal, useOwnServer, useServer } from "../../test/harness.ts";

describe("where anybody converts", () => {
  const server = useOwnServer();

  test("a key is shown once, stored as a hash, and notes its last use", async () => {
    const user = await newUser(server);
    const { api, key, prefix } = await newKey(user);
    const list = async () => (await user.api.json<KeysReply>("GET", "/api/account/keys")).keys;
    expect(await list()).toMatchObject([{ name: "Tests", prefix: key.slice(0, 10), last_used_at: null }]);

    const { job } = await pack(api);
    await user.api.request("GET", `/api/jobs/${job.id}`);
    expect(await list()).toMatchObject([{ last_used_at: expect.any(String) }]);
    const rows = await server.running.service.database.selectFrom("api_keys").selectAll().execute();
    expect(JSON.stringify([rows, await list()])).not.toContain(key.slice(prefix.length));
  });

  test.each([
    ["revoking the key", (id: string) => `/api/account/keys/${id}`],
    ["revoking all keys", () => "/api/account/keys"],
    ["deleting the account", () => "/api/delete-account"],
  ])("%s ends the key and its tokens at once", async (_, path) => {
    const user = await newUser(server);
    const key = await newKey(user);
    const token = await newToken(key.api);
    await token.upload(NOTE);
    await user.api.request("DELETE", path(key.id));
    expect(await refusal(key.api.upload(NOTE))).toMatchObject({ status: 401, params: { reason: "invalid_key" } });
    expect(await refusal(token.upload(NOTE))).toMatchObject({ status: 401, params: { reason: "token_expired" } });
  });

  test("a token holds to its tools, size and time", async () => {
    const key = await newKey(await newUser(server));
    const token = await newToken(key.api, { tools: ["archive"], max_bytes: 10, expires_in: 600 });
    await pack(token);
    expect((await refusal(token.convert(NOTE, "pdf"))).code).toBe("forbidden");

    const large = { name: "large.bin", content: NOTE.content.repeat(2) };
    expect((await refusal(token.upload(large))).code).toBe("limit_exceeded");
    const inputs = [(await server.upload(large)).filename];
    expect((await refusal(token.request("POST", "/api/jobs", { tool: "archive", inputs }))).code).toBe(
      "limit_exceeded",
    );

    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 602_000 });
    onTestFinished(() => void vi.useRealTimers());
    expect((await refusal(token.upload(NOTE))).params).toEqual({ reason: "token_expired" });
  });

  test("limits that are misspelt or too wide make no token, and an account has fifty keys at most", async () => {
    const user = await newUser(server);
    const { api } = await newKey(user);
    for (const limits of [{}, { tools: [] }, { tools: ["ocr"], maxBytes: 5 }, { tools: ["ocr"], expires_in: 86_401 }]) {
      expect((await refusal(newToken(api, limits))).code).toBe("invalid_request");
    }
    for (let count = 1; count < 50; count++) await newKey(user);
    expect((await refusal(newKey(user))).code).toBe("limit_exceeded");
  });

  test("a bad credential is refused rather than ignored, and a proxy's is ignored", async () => {
    const user = await newUser(server);
    await user.supabase.auth.signOut();
    for (const credential of [user.token, "not.a.token", "fwk_0", "fwt_a.b.c", "undefined"]) {
      expect((await refusal(bearing(server, credential).upload(NOTE))).status).toBe(401);
    }
    expect((await server.withHeaders({ authorization: "Basic dTpw" }).upload(NOTE)).size).toBe(7);
  });
});

describe.each([
  ["accounts", true],
  ["keys", false],
])("FILEWRIGHT_ACCESS=%s", (access, sessionsConvert) => {
  const server = useServer({ FILEWRIGHT_ACCESS: access, FILEWRIGHT_SIGNUP: "on" });

  test("turns others away from every route that converts", async () => {
    for (const route of ["upload", "tus", "import", "convert", "jobs", "bundles"]) {
      expect((await refusal(server.request("POST", `/api/${route}`))).status, route).toBe(401);
    }
    const user = await newUser(server);
    const key = await newKey(user);
    const { job } = await pack(await newToken(key.api));
    expect(await user.api.upload(NOTE).then(Boolean, () => false)).toBe(sessionsConvert);
    expect((await user.api.request("DELETE", `/api/jobs/${job.id}`)).status).toBe(204);
  });

  test("leaves downloads, previews and descriptions open, even with a stale credential", async () => {
    const { api } = await newKey(await newUser(server));
    const content = await sharp({ create: { width: 8, height: 8, channels: 3, background: "red" } })
      .png()
      .toBuffer();
    const [{ filename }, { file }] = [await api.upload({ name: "red.png", content }), await pack(api)];
    for (const path of ["health", "config", "formats", "stats", `download/${file}`, `upload/${filename}/preview`]) {
      for (const caller of [server, bearing(server, "stale")]) {
        expect((await caller.request("GET", `/api/${path}`)).status, path).toBe(200);
      }
    }
    expect(await server.json("GET", "/api/config")).toMatchObject({ access });
  });
});
