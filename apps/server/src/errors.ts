import type { ErrorCode, ErrorReply, Params } from "@filewright/protocol";

/** A refusal whose message is fit for the user: it names the cause and what to do. */
export class ServiceError extends Error {
  override name = "ServiceError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly params?: Params,
  ) {
    super(message);
  }

  static from(reply: ErrorReply): ServiceError {
    return new ServiceError(reply.code, reply.error, reply.params);
  }

  toReply(): ErrorReply {
    return { error: this.message, code: this.code, ...(this.params && { params: this.params }) };
  }
}

export function damagedFile(formatName: string): ServiceError {
  return new ServiceError(
    "damaged_file",
    `This ${formatName} file is damaged or cut off. Save or download it again, then retry.`,
    { format: formatName },
  );
}

export function passwordRequired(): ServiceError {
  return new ServiceError("password_required", "This file is protected. Enter its password and try again.");
}

export function wrongPassword(): ServiceError {
  return new ServiceError("wrong_password", "That password does not open this file. Check it and try again.");
}

export function goneFile(): ServiceError {
  return new ServiceError("not_found", "This file does not exist, or has been deleted. Upload it again.");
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
