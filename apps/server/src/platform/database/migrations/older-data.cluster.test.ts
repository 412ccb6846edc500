import { Kysely, Migrator, PostgresDialect, SqliteDialect, sql } from "kysely";
import Sqlite from "libsql";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { usePostgres } from "../../../../test/postgres.ts";
import { MIGRATIONS } from "./index.ts";

const postgres = usePostgres();

const DIALECTS = [
  ["SQLite", () => new SqliteDialect({ database: new Sqlite(":memory:") })],
  [
    "Postgres",
    async () => new PostgresDialect({ pool: new pg.Pool({ connectionString: await postgres.newDatabase() }) }),
  ],
] as const;

test.each(DIALECTS)("%s keeps the jobs and files from before there were subjects", async (_, dialect) => {
  const db = new Kysely<unknown>({ dialect: await dialect() });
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

test.each(DIALECTS)("%s erases the options of jobs that ended before the upgrade", async (_, dialect) => {
  const db = new Kysely<unknown>({ dialect: await dialect() });
  onTestFinished(() => db.destroy());
  const migrator = new Migrator({ db, provider: { getMigrations: async () => MIGRATIONS } });
  await migrator.migrateTo("007-previews");
  const options = '{"words":["Ada Lovelace"],"target_format":"pdf"}';
  for (let id = 0; id <= 120; id++) {
    await sql`insert into jobs (id, tool, status, caller, topic, cost, priority, attempts, options, keep_inputs,
      input_bytes, output_bytes, warnings, credits, created_at, finished_at) values (${`job-${id}`}, 'redact',
      ${id ? "succeeded" : "queued"}, 'user:a', 'redact', 'light', 0, 0, ${options}, 0, 4, 0, '[]', 0, 1,
      ${id ? 2 : null})`.execute(db);
  }
  expect((await migrator.migrateToLatest()).error).toBeUndefined();

  const { rows } = await sql`select distinct status, options from jobs order by status`.execute(db);
  expect(rows).toEqual([
    { status: "queued", options },
    { status: "succeeded", options: '{"target_format":"pdf"}' },
  ]);
});
