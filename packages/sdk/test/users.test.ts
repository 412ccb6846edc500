import { createClient as openSqlite } from "@libsql/client";
import postgres from "postgres";
import { beforeAll, describe, expect, test } from "vitest";
import { newUser } from "../../../apps/server/test/accounts/users.ts";
import { useServer } from "../../../apps/server/test/harness.ts";
import { usePostgres } from "../../../apps/server/test/postgres.ts";
import { type Admin, createClient, getAccount } from "../src/node.ts";

const COUNT = 1100;
const NAMES = ["100% sure", "under_score", 'Ann "Nan" (Jr.), M.D.', "back\\slash", "O'Hara", "Émile Zoë", "42", "[1]"];

describe.each(["SQLite", "Postgres"])("the list of users on %s", (database) => {
  const cluster = database === "Postgres" ? usePostgres() : undefined;
  const server = useServer(() => ({ DATABASE_URL: cluster?.url ?? "" }));
  let admin: Admin;

  /** Straight into the table, since each real sign-up spends a tenth of a second on its password. */
  async function addUsers(table: string, run: (sql: string) => Promise<unknown>) {
    const rows = Array.from({ length: COUNT }, (_, index) => {
      const metadata = JSON.stringify({ displayName: NAMES[index] ?? "Somebody" }).replaceAll("'", "''");
      const joined = new Date(Date.UTC(2020, 0, 1, Math.floor(index / 3))).toISOString();
      return `('${crypto.randomUUID()}', 'user${index}@example.com', '${metadata}', '${joined}')`;
    });
    await run(`insert into ${table} (id, email, raw_user_meta_data, created_at) values ${rows}`);
  }

  beforeAll(async () => {
    const { id, supabase } = await newUser(server);
    await server.running.service.accounts.setAdmin(id, true);
    admin = getAccount(createClient({ baseUrl: server.url, supabaseClient: supabase })).admin;
    if (cluster) {
      const sql = postgres(cluster.url);
      await addUsers("auth.users", sql.unsafe).finally(sql.end);
    } else {
      const file = openSqlite({ url: `file:${server.running.service.settings.FILEWRIGHT_DATA_DIR}/accounts.db` });
      await addUsers('"auth.users"', (sql) => file.execute(sql)).finally(() => file.close());
    }
  });

  test("pages past 1,000 rows, the newest first", async () => {
    const pages = await Promise.all([0, 1, 2].map((page) => admin.users({ page, pageSize: 5000 })));
    expect(pages.map(({ rows, total }) => [rows.length, total])).toEqual(
      [1000, 101, 0].map((size) => [size, COUNT + 1]),
    );
    const rows = pages.flatMap((page) => page.rows);
    const times = rows.map(({ createdAt }) => Date.parse(createdAt));
    expect(new Set(rows.map(({ id }) => id)).size).toBe(COUNT + 1);
    expect(times).toEqual(times.toSorted((a, b) => b - a));
  });

  test.each([
    ["%", 0],
    ["_", 1],
    ['"nan" (jr.), m', 2],
    ["\\", 3],
    ["o'h", 4],
    ["Émile", 5],
    [" USER6@ ", 6],
    ["[1", 7],
  ])("a search for %s takes it as text", async (search, index) => {
    expect(await admin.users({ search })).toMatchObject({ rows: [{ displayName: NAMES[index] }], total: 1 });
  });
});
