import type { ActivityReply, KeysReply, NewKeyReply, TokenReply, TokenRequest, UsageReply } from "@filewright/protocol";
import { sessionKeeperOf } from "../auth/session-keeper.ts";
import { camelKeys } from "../casing.ts";
import type { FilewrightClient } from "../client.ts";
import { errorFromReply } from "../errors.ts";
import { createAdmin } from "./admin.ts";
import type { Account } from "./types.ts";

/** The dashboard's data, API keys, embed tokens, contact messages and the admins' tables. Nothing is cached. */
export function getAccount(client: FilewrightClient): Account {
  const { http } = client;
  const keeper = sessionKeeperOf(client);
  return {
    usage: async () => camelKeys(await http.json<UsageReply>("account/usage")),

    async activity({ after, limit } = {}) {
      const { entries, next } = await http.json<ActivityReply>("account/activity", { searchParams: { after, limit } });
      return {
        entries: entries.map(({ failure, ...entry }) => ({
          ...camelKeys(entry),
          error: failure && errorFromReply(failure),
        })),
        next,
      };
    },

    keys: async () => (await http.json<KeysReply>("account/keys")).keys.map(camelKeys),

    createKey: async (name) =>
      camelKeys(await http.json<NewKeyReply>("account/keys", { method: "post", json: { name } })),

    async revokeKey(id) {
      await http.request(`account/keys/${encodeURIComponent(id)}`, { method: "delete" });
    },

    async createToken({ tools, maxBytes, expiresIn }) {
      const json: TokenRequest = { tools, max_bytes: maxBytes, expires_in: expiresIn };
      return camelKeys(await http.json<TokenReply>("tokens", { method: "post", json }));
    },

    async sendMessage(json) {
      await http.request("contact", { method: "post", json, baseUrl: http.accountUrl, retry: "never" });
    },

    admin: createAdmin(keeper),
  };
}
