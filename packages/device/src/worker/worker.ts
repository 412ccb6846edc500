import { ServiceError } from "@filewright/protocol/rules/errors";
import { expose } from "comlink";
import { tooLargeForDevice } from "../errors.ts";
import { api } from "./api.ts";

function asKnownError(error: unknown): ServiceError | undefined {
  if (error instanceof ServiceError) return error;
  const name = error instanceof DOMException ? error.name : "";
  if (name === "QuotaExceededError") return tooLargeForDevice();
  if (!["NotReadableError", "NotFoundError"].includes(name)) return undefined;
  return new ServiceError("invalid_request", "This file cannot be read. It may have been moved. Add it again.", {
    reason: "unreadable",
  });
}

/** A message keeps only an error's text, so ours are thrown as plain replies. */
function withReplies(method: (...given: never[]) => unknown): (...given: never[]) => Promise<unknown> {
  return async (...given) => {
    try {
      return await method(...given);
    } catch (error) {
      throw asKnownError(error)?.toReply() ?? error;
    }
  };
}

expose(Object.fromEntries(Object.entries(api).map(([name, method]) => [name, withReplies(method)])));
