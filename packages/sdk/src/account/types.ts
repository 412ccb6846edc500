import type {
  ActivityEntry,
  ContactMessageRow,
  ContactRequest,
  KeyInfo,
  NewKeyReply,
  ProfileRow,
  TokenReply,
  TokenRequest,
  UsageReply,
} from "@filewright/protocol";
import type { Camel } from "../casing.ts";
import type { FilewrightError } from "../errors.ts";

export type Usage = Camel<UsageReply>;
export type ApiKey = Camel<KeyInfo>;
export type NewApiKey = Camel<NewKeyReply>;
export type EmbedToken = Camel<TokenReply>;
export type TokenLimits = Camel<TokenRequest>;
export type Profile = Camel<ProfileRow>;
export type ContactMessage = Camel<ContactMessageRow>;

/** One job of the account's history. */
export interface Activity extends Omit<Camel<ActivityEntry>, "failure"> {
  error: FilewrightError | null;
}

export interface ActivityPage {
  entries: Activity[];
  /** The `after` of the next page, or null on the last. */
  next: string | null;
}

export interface Paging {
  /** From 0. */
  page?: number;
  /** Default: 25. At most 1,000. */
  pageSize?: number;
}

export interface Page<Row> {
  rows: Row[];
  /** Of all pages. */
  total: number;
}

/** What only admins may do. Others get their own profile, no messages, and `forbidden` for a change. */
export interface Admin {
  /** The newest first. `search` looks in addresses and names. */
  users(options?: Paging & { search?: string }): Promise<Page<Profile>>;
  /** The newest first. */
  messages(options?: Paging): Promise<Page<ContactMessage>>;
  markMessage(id: string, handled: boolean): Promise<void>;
  deleteMessage(id: string): Promise<void>;
}

export interface Account {
  /** Today's credits and thirty days of use. Needs a session or an API key. */
  usage(): Promise<Usage>;
  /** The newest first, 20 a page by default and 100 at most. Needs a session or an API key. */
  activity(options?: { after?: string; limit?: number }): Promise<ActivityPage>;
  /** The three calls for keys need a session. */
  keys(): Promise<ApiKey[]>;
  createKey(name: string): Promise<NewApiKey>;
  revokeKey(id: string): Promise<void>;
  /** For your own server: trades the client's `apiKey` for a short-lived token that a page may hold. */
  createToken(limits: TokenLimits): Promise<EmbedToken>;
  /** Writes to the installation's admins. Needs no account. */
  sendMessage(message: ContactRequest): Promise<void>;
  admin: Admin;
}
