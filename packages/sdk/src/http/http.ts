import ky, { HTTPError, type Options } from "ky";
import { errorFromReply, FilewrightError } from "../errors.ts";
import type { ClientOptions } from "../types.ts";
import { ignore, isOffline } from "../waiting.ts";
import { explainSilence, wrongBaseUrl } from "./diagnosis.ts";

export interface RequestOptions
  extends Pick<Options, "method" | "json" | "body" | "searchParams" | "signal" | "fetch"> {
  headers?: Record<string, string>;
  /** Default: the client's `baseUrl`. */
  baseUrl?: string;
  /** Which failures are tried again. Default: `busy` for a POST, else `all`. */
  retry?: "all" | "busy" | "never";
}

export interface Http {
  readonly options: ClientOptions;
  readonly baseUrl: string;
  readonly accountUrl: string;
  readonly basic: boolean;
  /** Set by the account code. Asked before each request, unless the client has its own key or token. */
  sessionToken?: () => Promise<string | undefined> | string | undefined;
  /** `path` follows `/api/`. */
  url(path: string): string;
  credentials(): Promise<Record<string, string>>;
  /** Resolves with an ok response, or rejects with a `FilewrightError` or the signal's reason. */
  request(path: string, options?: RequestOptions): Promise<Response>;
  json<Reply>(path: string, options?: RequestOptions): Promise<Reply>;
}

const RETRIES_WHEN_BUSY = 30;
const RETRIES_AFTER_FAULT = 2;
const LONGEST_WAIT_SECONDS = 120;

function retryPolicy(retry: RequestOptions["retry"]): Options["retry"] {
  let faults = 0;
  return {
    limit: retry === "never" ? 0 : RETRIES_WHEN_BUSY,
    methods: ["get", "post", "put", "patch", "delete"],
    statusCodes: [429, 502, 503, 504],
    backoffLimit: 5000,
    // Undefined hands the decision to ky, which then waits as long as Retry-After asks.
    shouldRetry({ error }): false | undefined {
      const wait = error instanceof HTTPError && error.response.headers.get("retry-after");
      const allowed = wait
        ? !((Number(wait) || (Date.parse(wait) - Date.now()) / 1000) > LONGEST_WAIT_SECONDS)
        : retry === "all" && !isOffline() && faults++ < RETRIES_AFTER_FAULT;
      return allowed ? undefined : false;
    },
  };
}

export async function explainRefusal(response: Response, baseUrl: string): Promise<FilewrightError> {
  const { status } = response;
  const reply = await response.json().catch(ignore);
  if (typeof reply?.error === "string" && (reply.code || status !== 404)) return errorFromReply(reply, status);
  if (status === 404 || status === 405) return wrongBaseUrl(baseUrl, status);
  if (status === 413) {
    const message = "A proxy in front of the server refused a file of this size. Raise its limit on request bodies.";
    return new FilewrightError("limit_exceeded", message, { status });
  }
  return status > 501 ? explainSilence(baseUrl, response) : errorFromReply({}, status);
}

const withoutEndSlash = (url: string): string => url.replace(/\/+$/, "");

export function createHttp(options: ClientOptions): Http {
  const base = withoutEndSlash(options.baseUrl ?? "http://localhost:5000");
  const http: Http = {
    options,
    baseUrl: base,
    accountUrl: withoutEndSlash(options.accountUrl ?? base),
    basic: options.protocol === "basic",
    url: (path) => `${base}/api/${path}`,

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
        if (error instanceof FilewrightError) throw error;
        throw await (error instanceof HTTPError
          ? explainRefusal(error.response, baseUrl)
          : explainSilence(baseUrl, error, options.fetch));
      }
    },

    async json<Reply>(path: string, request: RequestOptions = {}): Promise<Reply> {
      const response = await http.request(path, request);
      const baseUrl = request.baseUrl ?? base;
      return response.json().catch(async (error: Error) => {
        request.signal?.throwIfAborted();
        throw error.name === "SyntaxError"
          ? wrongBaseUrl(baseUrl)
          : await explainSilence(baseUrl, error, options.fetch);
      });
    },
  };
  return http;
}
