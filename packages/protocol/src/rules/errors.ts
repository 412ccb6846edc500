import type { ErrorCode, Params } from "../errors.ts";
import { findFormat } from "../formats/index.ts";
import type { ErrorReply } from "../wire.generated.ts";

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

/** Such as `2.5 MB`, rounded down. */
export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), 4);
  const count = (Math.floor((bytes * 10) / 1000 ** power) / 10).toLocaleString("en");
  return `${count} ${["bytes", "kB", "MB", "GB", "TB"][power]}`;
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

/** Why a file's content has no known format. */
export function unknownContent({ size, extension }: { size: number; extension: string }): ServiceError {
  if (size === 0) return new ServiceError("empty_file", "This file is empty. Choose one that has content.");
  const claimed = findFormat(extension);
  if (claimed) return damagedFile(claimed.id.toUpperCase());
  return new ServiceError(
    "unsupported_conversion",
    "This file's format is unsupported: its content is not one we know.",
  );
}

/** `fault` ends the sentence "The result was withheld because …". */
export function ensure(condition: unknown, fault: string): asserts condition {
  if (condition) return;
  throw new ServiceError("conversion_failed", `The result was withheld because ${fault}. Try another format.`, {
    reason: "file",
  });
}

/** The params of an error that only the page's developer can fix. */
export const SETUP_FAULT = {
  reason: "setup",
  visitor_text: "This page is not set up correctly. Tell the site's owner.",
};
