import type { Kysely } from "kysely";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema.alterTable("files").addColumn("modified", "text").execute();
  await schema.alterTable("files").addColumn("mode", "text").execute();
}
