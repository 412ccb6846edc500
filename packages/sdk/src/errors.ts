import type { ErrorCode, ErrorReply, Params } from "@filewright/protocol";

/** The server's codes, and those that the SDK raises itself. */
export type FilewrightErrorCode =
  | ErrorCode
  | "offline"
  | "unreachable"
  | "connection_lost"
  | "cors_refused"
  | "wrong_base_url"
  | "incomplete"
  | "file_missing"
  | "upload_declined"
  | "expired"
  | "download_failed"
  | "url_failed"
  | "invalid_signature"
  | "invalid_provider"
  | "no_user"
  | "no_user_email"
  | "user_already_exists"
  | "delete_failed"
  | "reauthentication_needed"
  | "cloud_not_configured"
  | "cloud_auth_failed"
  | "cloud_cancelled"
  | "cloud_failed";

interface ErrorDetails {
  params?: Params;
  status?: number;
  cause?: unknown;
}

export class FilewrightError extends Error {
  override readonly name = "FilewrightError";
  readonly code: FilewrightErrorCode;
  /** The values inside the message, for translating it. */
  readonly params: Params;
  /** The HTTP status, where the server answered. */
  readonly status: number | undefined;

  constructor(code: FilewrightErrorCode, message: string, details: ErrorDetails = {}) {
    super(message, details);
    this.code = code;
    this.params = details.params ?? {};
    this.status = details.status;
  }
}

/** Unlike `instanceof`, this also works when a page has two copies of the SDK. */
export function isFilewrightError(error: unknown, ...codes: FilewrightErrorCode[]): error is FilewrightError {
  const candidate = error as FilewrightError | undefined;
  return candidate?.name === "FilewrightError" && (!codes.length || codes.includes(candidate.code));
}

const CONVERSION_FAILED = "An error occurred during conversion";

export function errorFromReply({ error, code, params }: Partial<ErrorReply>, status?: number): FilewrightError {
  const guessed = error?.includes("unsupported") ? "unsupported_conversion" : "conversion_failed";
  return new FilewrightError(code ?? guessed, error || CONVERSION_FAILED, { params, status });
}

export function asFilewrightError(cause: unknown): FilewrightError {
  return isFilewrightError(cause) ? cause : new FilewrightError("conversion_failed", CONVERSION_FAILED, { cause });
}

/** A one-line message for a failed conversion, for pages with no room for the server's full sentence. */
export function conversionMessage(error: unknown): string {
  const { message } = asFilewrightError(error);
  return message.includes("unsupported")
    ? "This file type or conversion is not supported. Please try another format or contact support."
    : message;
}
