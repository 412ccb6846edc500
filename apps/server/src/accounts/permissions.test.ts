import type { ActivityReply, KeysReply } from "@filewright/protocol";
import type { SupabaseClient } from "@supabase/supabase-js";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { NOTE, newKey, newToken, newUser, pack, type TestUser, visitor } from "../../test/accounts/users.ts";
import { type ApiClient, Refused } from "../../test/api-client.ts";
import { useServer } from "../../test/harness.ts";
import { usePostgres } from "../../test/postgres.ts";
import { orThrow } from "./backend.ts";

const ROLES = ["anonymous", "owner", "other", "selfDeclared", "admin"] as const;
const CREDENTIALS = ["key", "token"] as const;
const MESSAGE = { name: "Sender", email: "sender@example.com", message: "Hello" };

const statusOf = (work: Promise<Response>) =>
  work.then(
    async (response) => (await response.arrayBuffer()) && response.status,
    (error) => (error instanceof Refused ? error.status : Promise.reject(error)),
  );

describe.each(["SQLite", "Postgres"])("on %s", (database) => {
  const postgres = database === "Postgres" ? usePostgres({ isPooled: true }) : undefined;
  const server = useServer(() => ({ DATABASE_URL: postgres?.url ?? "" }));
  const users = {} as Record<Exclude<(typeof ROLES)[number], "anonymous">, TestUser>;
  const apis = {} as Record<(typeof ROLES)[number] | (typeof CREDENTIALS)[number], ApiClient>;
  const clients = {} as Record<(typeof ROLES)[number], SupabaseClient>;
  let service: SupabaseClient;
  let done: Awaited<ReturnType<typeof pack>>;

  beforeAll(async () => {
    // Embedded Supabase prints each refusal of Postgres.
    vi.spyOn(console, "error").mockImplementation(() => {});
    const { accounts } = server.running.service;
    users.owner = await newUser(server, { displayName: "Owner" });
    users.other = await newUser(server);
    users.selfDeclared = await newUser(server, { admin: true, role: "service_role" });
    users.admin = await newUser(server);
    await accounts.setAdmin(users.admin.id, true);
    service = await accounts.use(async ({ client }) => client);
    for (const role of ROLES) {
      apis[role] = role === "anonymous" ? server : users[role].api;
      clients[role] = role === "anonymous" ? await visitor(server) : users[role].supabase;
    }
    apis.key = (await newKey(users.owner)).api;
    apis.token = await newToken(apis.key);
    done = await pack(users.owner.api);
  });

  const upload = async () => (await users.owner.api.upload(NOTE)).filename;
  const form = () => {
    const body = new FormData();
    body.append("file", new Blob([NOTE.content]), NOTE.name);
    return body;
  };
  const job = async () => ({ tool: "archive", inputs: [await upload()], options: { format: "zip" } });
  const all = (status: number) => Array<number>(7).fill(status);
  const ownerOnly = (status: number) => [404, status, 404, 404, 404, status, status];
  const sessionOnly = (status: number) => [401, status, status, status, status, 403, 403];

  // Whatever a route names is the owner's. The columns are the five roles, then the owner's key and embed token.
  const ROUTES: [string, number[], (() => Promise<{ id?: string; body?: object }>)?][] = [
    ["GET /api/health", all(200)],
    ["GET /api/health/ready", all(200)],
    ["GET /api/config", all(200)],
    ["GET /api/formats", all(200)],
    ["GET /api/openapi.json", all(200)],
    ["GET /api/stats", all(200)],
    ["GET /api/targets", all(400)],
    ["POST /api/upload", all(200), async () => ({ body: form() })],
    ["GET /api/upload/:id", all(200), async () => ({ id: await upload() })],
    ["GET /api/upload/:id/preview", all(404), async () => ({ id: "gone" })],
    ["DELETE /api/upload/:id", all(204), async () => ({ id: await upload() })],
    ["POST /api/import", all(400), async () => ({ body: { url: "not an address" } })],
    [
      "POST /api/convert",
      [...all(404).slice(1), 403],
      async () => ({ body: { filename: "gone", target_format: "md" } }),
    ],
    ["POST /api/convert/:id", [...all(415).slice(1), 403], async () => ({ id: "pdf", body: form() })],
    ["POST /api/warm", all(204)],
    ["POST /api/jobs", all(202), async () => ({ body: await job() })],
    ["GET /api/jobs/:id", ownerOnly(200), async () => done.job],
    ["GET /api/jobs/:id/events", ownerOnly(200), async () => done.job],
    ["POST /api/jobs/:id/cancel", ownerOnly(200), async () => done.job],
    ["DELETE /api/jobs/:id", ownerOnly(204), async () => users.owner.api.json("POST", "/api/jobs", await job())],
    ["GET /api/download/:id", all(200), async () => ({ id: done.file })],
    ["GET /api/download/:id/preview", all(204), async () => ({ id: done.file })],
    ["POST /api/download/:id/copy", all(200), async () => ({ id: done.file })],
    ["POST /api/previews", all(200), async () => ({ body: { file: done.file } })],
    ["GET /api/previews/:id/pages/1", all(404), async () => ({ id: done.file })],
    ["GET /api/previews/:id/pages/1/text", all(404), async () => ({ id: done.file })],
    ["GET /api/previews/:id/chapters", all(404), async () => ({ id: done.file })],
    ["GET /api/previews/:id/media", all(404), async () => ({ id: done.file })],
    ["POST /api/bundles", all(200), async () => ({ body: { files: [done.file] } })],
    ["GET /api/account/usage", [401, 200, 200, 200, 200, 200, 403]],
    ["GET /api/account/activity", [401, 200, 200, 200, 200, 200, 403]],
    [
      "POST /api/account/activity",
      sessionOnly(204),
      async () => ({ body: { tool: "merge", input_bytes: 2, output_bytes: 1 } }),
    ],
    ["GET /api/account/keys", sessionOnly(200)],
    ["POST /api/account/keys", sessionOnly(201), async () => ({ body: { name: "Another" } })],
    ["DELETE /api/account/keys/:id", [401, 204, 404, 404, 404, 403, 403], () => newKey(users.owner)],
    ["POST /api/tokens", [401, 403, 403, 403, 403, 201, 403], async () => ({ body: { tools: ["ocr"] } })],
    ["POST /api/contact", all(204), async () => ({ body: MESSAGE })],
  ];

  test.each(ROUTES)("%s", async (route, expected, prepare) => {
    const [method = "", path = ""] = route.split(" ");
    const statuses = [];
    for (const role of [...ROLES, ...CREDENTIALS]) {
      const { id = "", body } = (await prepare?.()) ?? {};
      statuses.push(await statusOf(apis[role].request(method, path.replace(":id", id), body)));
    }
    expect(statuses).toEqual(expected);
  });

  test("lists of jobs and keys hold only the caller's own", async () => {
    const own = async ({ api }: TestUser) => [
      ...(await api.json<ActivityReply>("GET", "/api/account/activity?limit=100")).entries.map(({ id }) => id),
      ...(await api.json<KeysReply>("GET", "/api/account/keys")).keys.map(({ id }) => id),
    ];
    const owners = await own(users.owner);
    expect(owners).toContain(done.job.id);
    for (const user of [users.other, users.selfDeclared, users.admin]) {
      expect((await own(user)).filter((id) => owners.includes(id))).toEqual([]);
    }
  });

  type Query = (client: SupabaseClient, id: string) => PromiseLike<{ data: unknown[] | null }>;
  const message = (id: string) => ({ ...MESSAGE, id, created_at: new Date().toISOString() });
  const messages = (client: SupabaseClient) => client.from("contact_messages");
  const profiles = (client: SupabaseClient) => client.from("profiles");
  const admins = (client: SupabaseClient) => client.from("admins");
  const none = [0, 0, 0, 0, 0];

  // The rows that each role gets back. `id` is that of a new message.
  const TABLES: [string, number[], Query][] = [
    ["read all profiles", [0, 1, 1, 1, 4], (client) => profiles(client).select()],
    ["read the owner's profile", [0, 1, 0, 0, 1], (client) => profiles(client).select().eq("id", users.owner.id)],
    [
      "add a profile",
      none,
      (client, id) => profiles(client).insert({ id, provider: "x", created_at: "2020-01-01" }).select(),
    ],
    [
      "change a profile",
      none,
      (client) => profiles(client).update({ email: "x@example.com" }).eq("id", users.owner.id).select(),
    ],
    ["delete a profile", none, (client) => profiles(client).delete().eq("id", users.owner.id).select()],
    ["join profiles to users", none, (client) => profiles(client).select("*, users(*)")],
    ["read admins", [0, 0, 0, 0, 1], (client) => admins(client).select()],
    ["add an admin", none, (client) => admins(client).insert({ user_id: users.selfDeclared.id }).select()],
    ["upsert an admin", none, (client) => admins(client).upsert({ user_id: users.selfDeclared.id }).select()],
    [
      "change an admin",
      none,
      (client) => admins(client).update({ user_id: users.other.id }).eq("user_id", users.admin.id).select(),
    ],
    ["delete an admin", none, (client) => admins(client).delete().eq("user_id", users.admin.id).select()],
    ["read a message", [0, 0, 0, 0, 1], (client, id) => messages(client).select().eq("id", id)],
    ["add a message", none, (client) => messages(client).insert(message(crypto.randomUUID())).select()],
    [
      "upsert a message",
      none,
      (client, id) =>
        messages(client)
          .upsert({ ...message(id), name: "Other" })
          .select(),
    ],
    [
      "mark a message",
      [0, 0, 0, 0, 1],
      (client, id) => messages(client).update({ handled: true }).eq("id", id).select(),
    ],
    ["delete a message", [0, 0, 0, 0, 1], (client, id) => messages(client).delete().eq("id", id).select()],
    ["read users", none, (client) => client.schema("auth").from("users").select()],
    ["read API keys", none, (client) => client.from("api_keys").select()],
  ];

  const everything = () =>
    Promise.all([profiles, admins, messages].map(async (table) => orThrow(await table(service).select()).data));

  test.each(TABLES)("%s", async (_, expected, query) => {
    const counts = [];
    for (const role of ROLES) {
      const id = crypto.randomUUID();
      orThrow(await messages(service).insert(message(id)));
      const before = await everything();
      const count = (await query(clients[role], id)).data?.length ?? 0;
      // A write could succeed and merely hide its rows.
      if (count === 0) expect(await everything(), role).toEqual(before);
      counts.push(count);
    }
    expect(counts).toEqual(expected);
  });

  test("a profile follows its user", async () => {
    const { supabase, id, email } = users.owner;
    const { data } = orThrow(await supabase.auth.updateUser({ data: { displayName: "O'Hara <b>" } }));
    const profile = orThrow(await profiles(supabase).select().single()).data;
    expect(profile).toMatchObject({
      id,
      email,
      display_name: "O'Hara <b>",
      provider: "email",
      created_at: expect.any(String),
    });
    expect(Date.parse(profile.created_at)).toBe(Date.parse(data.user.created_at));
    expect(Math.abs(Date.parse(profile.created_at) - Date.now())).toBeLessThan(1_800_000);
  });

  test("DELETE /api/delete-account", async () => {
    const remove = (api: ApiClient) => statusOf(api.request("DELETE", "/api/delete-account"));
    const left = async () => orThrow(await profiles(service).select("id")).data.length;
    for (const [role, status] of [
      ["anonymous", 401],
      ["key", 403],
      ["token", 403],
    ] as const) {
      expect(await remove(apis[role])).toBe(status);
    }
    for (const [index, user] of Object.values(users).entries()) {
      expect(await left()).toBe(4 - index);
      expect([await remove(user.api), await remove(user.api)]).toEqual([204, 401]);
    }
    const [noProfiles, noAdmins, kept] = await everything();
    expect([noProfiles, noAdmins, kept?.filter(({ user_id }) => user_id)]).toEqual([[], [], []]);
  });
});
