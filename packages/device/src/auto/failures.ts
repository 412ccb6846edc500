import type { DeviceHost, FilewrightError } from "@filewright/sdk";

type Failure = Partial<FilewrightError>;

/** The device cannot do this at all, as opposed to finding a fault in the file. */
export const isBeyondDevice = (error: unknown): boolean => (error as Failure).params?.reason === "device";

/** The server would give the same answer, so an upload would gain nothing. */
export function isFinal(error: unknown): boolean {
  const { code = "", params } = error as Failure;
  // A server may honour an option or a codec that the device does not.
  if (code === "invalid_request") return !["unapplied", "codec", "device"].includes(`${params?.reason}`);
  return ["password_required", "wrong_password", "empty_file", "not_found"].includes(code);
}

export const isUnreachable = (error: unknown): boolean =>
  ["offline", "unreachable"].includes(`${(error as Failure).code}`);

const UNAVAILABLE = [
  ...["offline", "unreachable", "connection_lost", "cors_refused", "wrong_base_url", "upload_declined"],
  ...["out_of_credits", "rate_limited", "queue_full", "engine_missing", "limit_exceeded"],
];

/** The server did not take the work, which says nothing about the file. A `TypeError` is a script that did not load. */
export const isServerUnavailable = (error: unknown): boolean =>
  error instanceof TypeError ||
  UNAVAILABLE.includes(`${(error as Failure).code}`) ||
  Number((error as Failure).status) >= 500;

/** After both have failed: a fault that the device found in the file says more than an absent server does. */
export function clearerOf(onDevice: unknown, onServer: unknown): unknown {
  // Where uploads are forbidden, only the device can be tried again.
  const isOnlyWay =
    (onServer as Failure).code === "upload_declined" && (onDevice as Failure).code === "conversion_failed";
  return isOnlyWay || (isServerUnavailable(onServer) && !isBeyondDevice(onDevice)) ? onDevice : onServer;
}

/** Throws for a method that the server lacks, as one with the basic protocol may. */
export function required<Method>(host: DeviceHost, method: Method | undefined): Method {
  if (method) return method;
  throw host.toError({ code: "invalid_request", error: "This server does not support that." });
}
