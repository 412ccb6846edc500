import type { Kysely } from "kysely";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema.alterTable("files").addColumn("source_id", "text").execute();
  await schema.createIndex("files_by_source").unique().on("files").column("source_id").execute();
}
