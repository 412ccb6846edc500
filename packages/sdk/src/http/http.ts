import ky, { HTTPError, type KyInstance, type Options } from "ky";
import type { ClientOptions } from "../client-options.ts";
import { type FilewrightError, isFilewrightError } from "../errors.ts";
import { isOffline } from "../waiting.ts";
import { explain } from "./explain.ts";

export interface RequestOptions
  extends Pick<Options, "method" | "json" | "body" | "searchParams" | "signal" | "fetch" | "keepalive"> {
  headers?: Record<string, string>;
  /** Default: the client's `baseUrl`. */
  baseUrl?: string;
  /**
   * Which failures are retried. `busy` means only replies with `Retry-After`. Default: `busy` for a POST, else `all`.
   */
  retry?: "all" | "busy" | "never";
}

export interface Http {
  readonly options: ClientOptions;
  readonly baseUrl: string;
  readonly accountUrl: string;
  /** For lazy code that talks to other hosts. Importing ky there would split it into a chunk of its own. */
  readonly ky: KyInstance;
  /** Set by the account code. Called before each request, unless the client has its own key or token. */
  sessionToken?: () => Promise<string | undefined> | string | undefined;
  /** `path` follows `/api/`. */
  url(path: string): string;
  credentials(): Promise<Record<string, string>>;
  /** Turns an error response, or whatever a request threw, into a `FilewrightError`. */
  explain(failure: unknown, baseUrl?: string): Promise<FilewrightError>;
  /** Resolves with an ok response, or rejects with a `FilewrightError` or the signal's reason. */
  request(path: string, options?: RequestOptions): Promise<Response>;
  json<Reply>(path: string, options?: RequestOptions): Promise<Reply>;
}

const RETRIES_WHEN_BUSY = 30;
const RETRIES_AFTER_ERROR = 2;
const LONGEST_WAIT_SECONDS = 120;

function retryPolicy(retry: RequestOptions["retry"]): Options["retry"] {
  let errors = 0;
  return {
    limit: retry === "never" ? 0 : RETRIES_WHEN_BUSY,
    methods: ["get", "post", "put", "patch", "delete"],
    statusCodes: [429, 502, 503, 504],
    backoffLimit: 5000,
    // Undefined leaves the decision to ky, which then waits as long as Retry-After asks.
    shouldRetry({ error }): false | undefined {
      const wait = error instanceof HTTPError && error.response.headers.get("retry-after");
      const allowed = wait
        ? !((Number(wait) || (Date.parse(wait) - Date.now()) / 1000) > LONGEST_WAIT_SECONDS)
        : retry === "all" && !isOffline() && errors++ < RETRIES_AFTER_ERROR;
      return allowed ? undefined : false;
    },
  };
}

const withoutEndSlash = (url: string): string => url.replace(/\/+$/, "");

export function createHttp(options: ClientOptions): Http {
  const base = withoutEndSlash(options.baseUrl ?? "http://localhost:5000");
  const http: Http = {
    options,
    ky,
    baseUrl: base,
    accountUrl: withoutEndSlash(options.accountUrl ?? base),
    url: (path) => `${base}/api/${path}`,
    explain: (failure, baseUrl = base) => explain(baseUrl, failure, options.fetch),

    async credentials(): Promise<Record<string, string>> {
      const given = options.apiKey ?? options.token ?? http.sessionToken;
      const token = typeof given === "function" ? await given() : given;
      return token ? { authorization: `Bearer ${token}` } : {};
    },

    async request(path, { baseUrl = base, retry, headers, ...rest } = {}): Promise<Response> {
      const credentials = await http.credentials();
      try {
        return await ky(`${baseUrl}/api/${path}`, {
          fetch: options.fetch,
          ...rest,
          headers: { ...credentials, ...headers },
          timeout: false,
          retry: retryPolicy(retry ?? (/post/i.test(rest.method ?? "") ? "busy" : "all")),
        });
      } catch (error) {
        rest.signal?.throwIfAborted();
        if (isFilewrightError(error)) throw error;
        const { response } = error as Partial<HTTPError>;
        // Every server has these routes, so a 404 means that the address is wrong, whatever its body says.
        const isWrongAddress = response?.status === 404 && /^(config|formats|stats|upload)(\?|$)/.test(path);
        throw await http.explain(isWrongAddress ? new Response(null, response) : (response ?? error), baseUrl);
      }
    },

    async json<Reply>(path: string, request: RequestOptions = {}): Promise<Reply> {
      const response = await http.request(path, request);
      return response.json().catch(async (error: Error) => {
        request.signal?.throwIfAborted();
        throw await http.explain(error, request.baseUrl);
      });
    },
  };
  return http;
}
