import type { CloudOptions } from "./cloud/cloud-options.ts";
import type { Where } from "./where.ts";

/** The package `@filewright/device`. Only the SDK calls its function. */
export interface DeviceModule {
  createBackend(host: never): unknown;
}

/** A client from supabase-js's `createClient`, of any 2.x version. */
export interface HostSupabaseClient {
  auth: object;
  from(table: string): unknown;
}

export type SessionStore = Pick<Storage, "getItem" | "setItem" | "removeItem">;

export interface ClientOptions {
  /** Where the server is. Default: `http://localhost:5000`. In a page it may be relative. */
  baseUrl?: string;
  /** Where account requests go, if not to `baseUrl`. */
  accountUrl?: string;
  /** `basic` uses only upload, convert, download, stats and delete-account, for servers that have no other routes. */
  protocol?: "full" | "basic";
  /** Where tools run. Default: `server`. */
  where?: Where;
  /** For a bundler: `() => import("@filewright/device")`. Default: the package is loaded from `baseUrl`. */
  device?: () => Promise<DeviceModule>;
  /** A secret: for servers and scripts, never for a page. */
  apiKey?: string;
  /** An embed or session token, or a function that is called before each request. */
  token?: string | (() => string | undefined | Promise<string | undefined>);
  /** Default: what the server announces. */
  supabase?: { url: string; anonKey: string };
  /** Your own client of the same Supabase project, whose session is then shared. */
  supabaseClient?: HostSupabaseClient;
  /** Takes a session from the page's address, where e-mail links and social providers leave it. Default: false. */
  detectSessionInUrl?: boolean;
  /** Where the session is kept. Default: `localStorage` in a browser, memory elsewhere. */
  sessionStore?: SessionStore;
  /** Default: 2, which leaves connections free for cancels and downloads over HTTP/1.1. */
  parallelUploads?: number;
  /** Files of at least this many bytes are sent with tus, and resume after a broken connection. Default: 16 MiB. */
  resumableFrom?: number;
  /** Used for every request to the server. Uploads then neither report progress nor resume. */
  fetch?: typeof fetch;
  /** Your own registrations with cloud drives. Default: what the server announces. */
  cloud?: CloudOptions;
}
