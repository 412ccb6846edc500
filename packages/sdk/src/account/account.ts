import type {
  ActivityEntry,
  ActivityReply,
  ContactRequest,
  KeyInfo,
  KeysReply,
  NewKeyReply,
  TokenReply,
  TokenRequest,
  UsageReply,
} from "@filewright/protocol";
import { type AuthHost, sessionKeeperOf } from "../auth/session-keeper.ts";
import { type Camel, camelKeys } from "../casing.ts";
import { errorFromReply, type FilewrightError } from "../errors.ts";
import type { Job, Jobs } from "../jobs/job.ts";
import { type OptionValues, snakeCase, toWireOptions } from "../tool-options.ts";
import { type Admin, createAdmin } from "./admin.ts";
import { type ExpectedJob, verifyJob } from "./verify-job.ts";

export type Usage = Camel<UsageReply>;
export type ApiKey = Camel<KeyInfo>;
export type NewApiKey = Camel<NewKeyReply>;
export type EmbedToken = Camel<TokenReply>;

export interface TokenLimits extends Camel<TokenRequest> {
  /** Fixed values, in camelCase. Each job gets them, and may not contradict them. */
  options?: OptionValues;
}

/** One job of the account's history. */
export interface Activity extends Omit<Camel<ActivityEntry>, "failure"> {
  error: FilewrightError | null;
}

export interface ActivityPage {
  entries: Activity[];
  /** The `after` of the next page, or null on the last. */
  next: string | null;
}

export interface Account {
  /** Today's credits and thirty days of use. Needs a session or an API key. With a subject, `used` and `days` are its own. */
  usage(options?: { subject?: string }): Promise<Usage>;
  /** The newest first, 20 a page by default and 100 at most. Needs a session or an API key. */
  activity(options?: { after?: string; limit?: number; subject?: string }): Promise<ActivityPage>;
  /** The three calls for keys need a session. */
  keys(): Promise<ApiKey[]>;
  createKey(name: string): Promise<NewApiKey>;
  revokeKey(id: string): Promise<void>;
  /** For your own server: trades the client's `apiKey` for a short-lived token that is safe to give to a page. */
  createToken(limits: TokenLimits): Promise<EmbedToken>;
  /**
   * For your own server: checks a job id that a form sent, and resolves with the job and its files. It rejects with
   * `not_found` unless one of your tokens with this subject started the job, and otherwise if there is no result.
   */
  verifyJob(id: unknown, expected: ExpectedJob): Promise<Job>;
  /** Writes to the installation's admins. Needs no account. */
  sendMessage(message: ContactRequest): Promise<void>;
  admin: Admin;
}

/** The dashboard's data, API keys, embed tokens, contact messages and the admins' tables. Nothing is cached. */
export function getAccount(client: AuthHost & { jobs: Jobs }): Account {
  const { http } = client;
  const keeper = sessionKeeperOf(client);
  return {
    usage: async ({ subject } = {}) =>
      camelKeys(await http.json<UsageReply>("account/usage", { searchParams: { subject } })),

    async activity({ after, limit, subject } = {}) {
      const { entries, next } = await http.json<ActivityReply>("account/activity", {
        searchParams: { after, limit, subject },
      });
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

    async createToken({ options, ...limits }) {
      // Every field is sent, so that the server refuses a misspelt one. A subject that is undefined is refused too.
      const fields = Object.entries(limits).map(([name, value]) => [
        snakeCase(name),
        name === "subject" ? (value ?? null) : value,
      ]);
      const json = { ...Object.fromEntries(fields), options: options && toWireOptions(options) };
      return camelKeys(await http.json<TokenReply>("tokens", { method: "post", json }));
    },

    verifyJob: (id, expected) => verifyJob(client.jobs, id, expected),

    async sendMessage(json) {
      await http.request("contact", { method: "post", json, baseUrl: http.accountUrl, retry: "never" });
    },

    admin: createAdmin(keeper),
  };
}
