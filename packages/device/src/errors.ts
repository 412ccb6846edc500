import { ServiceError } from "@filewright/protocol/rules/errors";

/** For what only a server can do. `what` begins the sentence, such as "Reading HEVC video". */
export function needsServer(what: string): ServiceError {
  const message = `${what} is unsupported on this device. It needs a server.`;
  return new ServiceError("unsupported_conversion", message, { reason: "device" });
}

export function tooLargeForDevice(): ServiceError {
  const message = "This is too large for this device. Try a smaller file, or fewer files.";
  return new ServiceError("limit_exceeded", message, { limit: "device", reason: "device" });
}

/** A Worker's script or a codec did not load, or the Worker crashed. */
export function deviceFailed(): ServiceError {
  const message = "This could not be done on this device. Check the connection, reload the page and try again.";
  return new ServiceError("conversion_failed", message, { reason: "device" });
}
