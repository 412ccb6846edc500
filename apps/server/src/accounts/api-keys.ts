import { createHash, randomBytes } from "node:crypto";
import type { KeyInfo, NewKeyReply } from "@filewright/protocol";
import { ServiceError } from "../errors.ts";
import type { ApiKeyRow, Database } from "../platform/database/tables.ts";
import { newId } from "../platform/ids.ts";

export const KEY_PREFIX = "fwk_";
const SHOWN_LENGTH = KEY_PREFIX.length + 6;
const MAX_KEYS = 50;
/** A busy key would otherwise cost a write for each request. */
const LAST_USE_INTERVAL_MS = 60_000;

/** A key has 192 random bits, so a fast hash is enough. */
const hashOf = (key: string): string => createHash("sha256").update(key).digest("hex");

function keyInfo({ id, name, prefix, created_at, last_used_at }: ApiKeyRow): KeyInfo {
  const lastUse = last_used_at === null ? null : new Date(last_used_at).toISOString();
  return { id, name, prefix, created_at: new Date(created_at).toISOString(), last_used_at: lastUse };
}

export async function listKeys(database: Database, ownerId: string): Promise<KeyInfo[]> {
  const keys = database.selectFrom("api_keys").selectAll().where("owner_id", "=", ownerId);
  return (await keys.orderBy("created_at", "desc").execute()).map(keyInfo);
}

export async function createKey(database: Database, ownerId: string, name: string): Promise<NewKeyReply> {
  if ((await listKeys(database, ownerId)).length >= MAX_KEYS) {
    const message = `An account can have ${MAX_KEYS} keys. Revoke one first.`;
    throw new ServiceError("limit_exceeded", message, { reason: "keys", max: MAX_KEYS });
  }
  const key = KEY_PREFIX + randomBytes(24).toString("hex");
  const row: ApiKeyRow = {
    id: newId(),
    owner_id: ownerId,
    name,
    prefix: key.slice(0, SHOWN_LENGTH),
    hash: hashOf(key),
    created_at: Date.now(),
    last_used_at: null,
  };
  await database.insertInto("api_keys").values(row).execute();
  return { ...keyInfo(row), key };
}

export async function revokeKey(database: Database, ownerId: string, id: string): Promise<void> {
  const key = database.deleteFrom("api_keys").where("id", "=", id).where("owner_id", "=", ownerId);
  if (!(await key.returning("id").executeTakeFirst())) {
    throw new ServiceError("not_found", "This key does not exist, or has been revoked.", { reason: "key" });
  }
}

/** Whoever knew the old password may have made keys. They cannot have made or read those of the operator. */
export async function revokeUntrustedKeys(database: Database, ownerId: string): Promise<void> {
  await database.deleteFrom("api_keys").where("owner_id", "=", ownerId).where("trusted_at", "is", null).execute();
}

/** For the operator's commands. */
export async function trustKey(database: Database, id: string): Promise<void> {
  await database.updateTable("api_keys").set({ trusted_at: Date.now() }).where("id", "=", id).execute();
}

/** Finds a key by its text, or by its id for a token made from it, and records the time of use. */
export async function useKey(database: Database, by: { key: string } | { id: string }): Promise<ApiKeyRow | undefined> {
  const keys = database.selectFrom("api_keys").selectAll();
  const query = "key" in by ? keys.where("hash", "=", hashOf(by.key)) : keys.where("id", "=", by.id);
  const row = await query.executeTakeFirst();
  const now = Date.now();
  if (row && now - (row.last_used_at ?? 0) > LAST_USE_INTERVAL_MS) {
    await database.updateTable("api_keys").set({ last_used_at: now }).where("id", "=", row.id).execute();
  }
  return row;
}
