import type { Kysely } from "kysely";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema.alterTable("api_keys").addColumn("trusted_at", "bigint").execute();
}
