import { STATUS_CODES } from "node:http";
import { ServiceError, sizeLimit } from "../../errors.ts";

const CAUSES = {
  unknown_host: [/ENOTFOUND|EAI_AGAIN|ENODATA/, "was not found. Check the address for typing mistakes"],
  refused: [/ECONNREFUSED/, "refused the connection. Check the address and its port"],
  timeout: [/TIME_?D?_?OUT|timed out/i, "took too long to answer. Try again later"],
  certificate: [/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/, "has a certificate that cannot be trusted. Tell the site's owner"],
  insecure: [/_SSL_|\[SSL|EPROTO/, "did not agree on a secure connection. Check whether it uses http or https"],
  redirects: [/TOO_MANY_REDIRECTS|redirect count|redirect loop/i, "redirects without end. Try the final address"],
  redirect: [/unexpected redirect/, "answered with a redirect, which is not followed. Use the final address"],
  unsafe_port: [/UNSAFE_PORT|bad port/, "was asked for on a port that is not for web pages. Check the address"],
  broken: [
    /RESET|UND_ERR_SOCKET|CLOSED|MISMATCH|EMPTY_RESPONSE|Incomplete|bytes read/,
    "broke off its answer. Try again",
  ],
} as const;

export function privateAddress(host: string): ServiceError {
  const message = `${host} is a private address, which this server may not reach. Use a public one.`;
  return new ServiceError("url_not_allowed", message, { host });
}

export function notWebAddress(): ServiceError {
  return new ServiceError("url_not_allowed", "Only http and https addresses can be fetched. Use one of those.");
}

/** The error for a failed connection. `detail` is the error code or text of Node, Chromium or Python. */
export function unreachable(host: string, detail: string): ServiceError {
  const found = Object.entries(CAUSES).find(([, [pattern]]) => pattern.test(detail));
  const reason = found?.[0] ?? "unreachable";
  const cause = found?.[1][1] ?? "could not be reached. Check the address, or try again later";
  return new ServiceError("fetch_failed", `${host} ${cause}.`, { host, reason });
}

export function httpError(host: string, status: number): ServiceError {
  const advice = [401, 403].includes(status)
    ? "It needs a sign-in or turns robots away."
    : status >= 500 || status === 429
      ? "Try again later."
      : "Check the address.";
  const message = `${host} answered with error ${status} (${STATUS_CODES[status] ?? "unknown"}). ${advice}`;
  return new ServiceError("fetch_failed", message, { host, reason: "http_error", status });
}

export function tooLarge(limit: number): ServiceError {
  const message = `This download is larger than ${limit.toLocaleString("en")} bytes, the limit here. Choose a smaller one.`;
  return new ServiceError("limit_exceeded", message, {
    max_bytes: limit,
    ...sizeLimit("This download is larger than the limit of {size}. Choose a smaller one.", limit),
  });
}

/** Turns a network error into a `ServiceError`, or returns the one that it wraps. */
export function explain(host: string, error: unknown): ServiceError {
  if (error instanceof ServiceError) return error;
  const { cause, code, message } = error as NodeJS.ErrnoException;
  return cause && !code ? explain(host, cause) : unreachable(host, code ?? message);
}
