import type { Kysely } from "kysely";

const TEXT_COLUMNS = {
  files: ["variant", "subject"],
  partial_uploads: ["subject"],
  jobs: ["subject", "metadata", "delivery", "token_id"],
};

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  for (const [table, columns] of Object.entries(TEXT_COLUMNS)) {
    for (const column of columns) await schema.alterTable(table).addColumn(column, "text").execute();
  }
  await schema.createIndex("jobs_by_subject").on("jobs").columns(["owner_id", "subject", "created_at"]).execute();

  await schema
    .createTable("token_quotas")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("jobs", "integer", (column) => column.notNull())
    .addColumn("expires_at", "bigint", (column) => column.notNull())
    .execute();
}
