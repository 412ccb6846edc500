import type { ErrorCode, ErrorReply, Params } from "@filewright/protocol";

/** An error whose message can be shown to the user: it names the cause and what to do. */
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

/** The params of an error that only the page's developer can fix. */
export const SETUP_FAULT = {
  reason: "setup",
  visitor_text: "This page is not set up correctly. Tell the site's owner.",
};

/** The params of a tool that is off, lacks its engine or is not allowed. */
export const TOOL_UNAVAILABLE = { reason: "tool_unavailable", visitor_text: "This tool is not available here." };

/** The params of a request that is itself too large. */
export const TOO_MUCH_AT_ONCE = { visitor_text: "This is too much for one go. Try again with fewer files." };

/** Such as `2.5 MB`, rounded down. */
export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), 4);
  const count = (Math.floor((bytes * 10) / 1000 ** power) / 10).toLocaleString("en");
  return `${count} ${["bytes", "kB", "MB", "GB", "TB"][power]}`;
}

/** The params that show a visitor a limit in bytes. In `template`, `{size}` is its placeholder. */
export function sizeLimit(template: string, bytes: number): Params {
  return { visitor_text: template.replace("{size}", formatBytes(bytes)) };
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
