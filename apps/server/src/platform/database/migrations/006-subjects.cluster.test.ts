import { Kysely, Migrator, PostgresDialect, SqliteDialect, sql } from "kysely";
import Sqlite from "libsql";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { usePostgres } from "../../../../test/postgres.ts";
import { MIGRATIONS } from "./index.ts";

const postgres = usePostgres();

test.each([
  ["SQLite", () => new SqliteDialect({ database: new Sqlite(":memory:") })],
  ["Postgres", () => new PostgresDialect({ pool: new pg.Pool({ connectionString: postgres.url }) })],
])("%s keeps the jobs and files from before there were subjects", async (_, dialect) => {
  const db = new Kysely<unknown>({ dialect: dialect() });
  onTestFinished(() => db.destroy());
  const migrator = new Migrator({ db, provider: { getMigrations: async () => MIGRATIONS } });
  await migrator.migrateTo("005-tenants");
  await sql`insert into jobs (id, tool, status, owner_id, caller, topic, cost, priority, attempts, options, keep_inputs,
    input_bytes, output_bytes, warnings, credits, created_at) values ('job', 'archive', 'queued', 'a', 'user:a',
    'archive', 'light', 0, 0, '{}', 0, 4, 0, '[]', 0, 1)`.execute(db);
  await sql`insert into files (id, kind, position, name, size, mime, expires_at)
    values ('file', 'upload', 0, 'a.txt', 4, 'text/plain', 1)`.execute(db);
  expect((await migrator.migrateToLatest()).error).toBeUndefined();

  const rowsOf = async (table: string) => (await sql`select * from ${sql.table(table)}`.execute(db)).rows;
  expect(await rowsOf("jobs")).toMatchObject([{ id: "job", subject: null, metadata: null, delivery: null }]);
  expect(await rowsOf("files")).toMatchObject([{ id: "file", subject: null, variant: null }]);
  expect(await rowsOf("token_quotas")).toEqual([]);
});
