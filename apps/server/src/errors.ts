import type { Params } from "@filewright/protocol";
import { formatBytes, ServiceError } from "@filewright/protocol/rules/errors";

export * from "@filewright/protocol/rules/errors";

/** The params of a tool that is off, lacks its engine or is not allowed. */
export const TOOL_UNAVAILABLE = { reason: "tool_unavailable", visitor_text: "This tool is not available here." };

/** The params of a request that is itself too large. */
export const TOO_MUCH_AT_ONCE = { visitor_text: "This is too much for one go. Try again with fewer files." };

/** The params that show a visitor a limit in bytes. In `template`, `{size}` is its placeholder. */
export function sizeLimit(template: string, bytes: number): Params {
  return { visitor_text: template.replace("{size}", formatBytes(bytes)) };
}

export function diskFull(): ServiceError {
  const message = "The server has no room for this file now. Try again later.";
  return new ServiceError("limit_exceeded", message, { limit: "disk" });
}

export function outOfMemory(): ServiceError {
  const message =
    "The server does not have enough memory for this job now. Try again later, or with a part of the file.";
  return new ServiceError("limit_exceeded", message, { limit: "memory" });
}
