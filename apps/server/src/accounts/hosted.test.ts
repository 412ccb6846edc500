import type { ConfigReply } from "@filewright/protocol";
import { fastify } from "fastify";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { newAddress, newKey, newUser, pack } from "../../test/accounts/users.ts";
import { refusal, useServer } from "../../test/harness.ts";
import { readSettings } from "../settings.ts";
import type { Backend } from "./backend.ts";
import { embeddedKeys } from "./embedded/config.ts";

// The stand-in for a hosted project is another server's embedded one, with Supabase's admin routes added.
const host = useServer();
const project = fastify({ forceCloseConnections: true });
const keys = () => embeddedKeys(host.running.service.secret);
const backend = <Result>(work: (backend: Backend) => Promise<Result>) => host.running.service.accounts.use(work);

beforeAll(async () => {
  type Admin = { Params: { id: string }; Body: { email: string }; Querystring: { redirect_to: string } };
  project.addHook("onRequest", async ({ url, headers }, reply) => {
    if (url.includes("/admin/") && headers.apikey !== keys().service) await reply.status(403).send({});
  });
  project.post<Admin>("/auth/v1/admin/users", ({ body }) =>
    backend((it) => it.createUser(body.email).then(() => ({}))),
  );
  project.get<Admin>("/auth/v1/admin/users/:id", async ({ params: { id } }) => ({
    id,
    email_confirmed_at: (await backend((it) => it.isConfirmed(id))) ? new Date() : null,
  }));
  project.delete<Admin>("/auth/v1/admin/users/:id", ({ params }) =>
    backend((it) => it.deleteUser(params.id).then(() => ({}))),
  );
  project.post<Admin>("/auth/v1/admin/generate_link", async ({ body, query }) => ({
    action_link: await backend((it) => it.passwordLink(body.email, query.redirect_to)),
  }));
  project.get("/auth/v1/settings", async () => ({
    external: { email: true, google: false, facebook: true, x: true, apple: true },
    disable_signup: false,
  }));
  project.all("/*", ({ method, url, headers: { apikey, authorization, prefer }, body }) =>
    fetch(host.url + url, {
      method,
      headers: JSON.parse(JSON.stringify({ apikey, authorization, prefer, "content-type": "application/json" })),
      body: body === undefined ? undefined : JSON.stringify(body),
    }),
  );
  await project.listen({ host: "127.0.0.1", port: 0 });
});
afterAll(() => project.close());

const server = useServer(() => ({
  SUPABASE_URL: `${project.listeningOrigin}/`,
  SUPABASE_ANON_KEY: keys().anon,
  SUPABASE_SERVICE_ROLE_KEY: keys().service,
  FILEWRIGHT_LOG_LEVEL: "silent",
}));

test("the address alone is refused at the start", () => {
  expect(() => readSettings({ SUPABASE_URL: "https://project.example" })).toThrow(
    "SUPABASE_URL also needs SUPABASE_ANON_KEY and SUPABASE_SERVICE_ROLE_KEY.",
  );
});

test("the project and its providers are announced, and nothing is embedded", async () => {
  const { supabase, providers } = await server.json<ConfigReply>("GET", "/api/config");
  expect([supabase, providers]).toEqual([{ url: project.listeningOrigin, anon_key: keys().anon }, ["facebook", "x"]]);
  expect((await fetch(`${server.url}/auth/v1/signup`, { method: "POST" })).status).toBe(404);
});

test("its users convert, become admins and are deleted", async () => {
  const { accounts } = server.running.service;
  const { api, id, email, supabase } = await newUser(server);
  await pack(api);
  expect(await accounts.findUserId(email)).toBe(id);
  await accounts.setAdmin(id, true);
  await accounts.setAdmin(id, true);
  expect((await supabase.from("admins").select()).data).toEqual([{ user_id: id }]);

  await api.request("DELETE", "/api/delete-account");
  expect([await accounts.findUserId(email), (await refusal(pack(api))).status]).toEqual([undefined, 401]);
});

test("the operator adds a user", async () => {
  const email = newAddress();
  const link = await server.running.service.accounts.use(async (it) => {
    await it.createUser(email);
    return it.passwordLink(email, `${server.url}/reset-password`);
  });
  expect(new URL(link).searchParams.get("redirect_to")).toBe(`${server.url}/reset-password`);
});

test("out of reach, it stops neither anonymous callers nor keys", async () => {
  const user = await newUser(server);
  const key = await newKey(user);
  await project.close();
  // supabase-js prints each failed request.
  vi.spyOn(console, "error").mockImplementation(() => {});

  for (const api of [server, key.api]) expect((await pack(api)).job.status).toBe("succeeded");
  expect(await refusal(pack(user.api))).toMatchObject({ status: 503, code: "accounts_unavailable" });
  expect((await user.api.request("GET", "/api/config")).status).toBe(200);
});
