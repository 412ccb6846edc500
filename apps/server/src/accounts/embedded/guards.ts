import PQueue from "p-queue";
import type { OnNewPassword } from "../backend.ts";
import { isFresh, SIGN_IN_AGAIN } from "../fresh-sign-in.ts";
import type { Outbox } from "./outbox.ts";
import { sizeErrorOf } from "./user-limits.ts";
import type { UserRecords } from "./user-records.ts";

type Serve = (request: Request) => Promise<Response>;

const TOO_MANY_REQUESTS = 429;

const refusal = (status: number, error_code: string, msg: string): Response =>
  Response.json({ error_code, msg }, { status });

const mailFailed = (): Response =>
  refusal(422, "email_send_failed", "The e-mail could not be sent. Check the address, or try again later.");

/** A body that is not JSON is left for the service to refuse. */
async function fieldsOf(request: Request): Promise<Record<string, unknown>> {
  const body: unknown = await request
    .clone()
    .json()
    .catch(() => null);
  return Object(body);
}

const addressIn = ({ email }: Record<string, unknown>): string =>
  typeof email === "string" ? email.toLowerCase() : "";

/** Adds the checks that the embedded service lacks. */
export function withGuards(
  serve: Serve,
  users: UserRecords,
  outbox: Outbox,
  isSignUpOpen: boolean,
  onNewPassword?: OnNewPassword,
): Serve {
  // One at a time: two sign-ups of one address would both pass the check for a taken one.
  const signUps = new PQueue({ concurrency: 1 });

  async function signUp(request: Request): Promise<Response> {
    if (!isSignUpOpen) return serve(request);
    const fields = await fieldsOf(request);
    const sizeError = sizeErrorOf(fields);
    if (sizeError) return refusal(422, "validation_failed", sizeError);
    const email = addressIn(fields);
    const response = await signUps.add(() => users.deleteUnconfirmed(email).then(() => serve(request)));
    return !response.ok || (await outbox.delivered(email)) ? response : mailFailed();
  }

  /** A rate limit on emails, or a wait for the mail server, would reveal that the address has an account. */
  async function sendLink(request: Request): Promise<Response> {
    const response = await serve(request);
    return response.ok || response.status === TOO_MANY_REQUESTS ? Response.json({}) : response;
  }

  async function updateUser(request: Request): Promise<Response> {
    const fields = await fieldsOf(request);
    const currentUser = await serve(new Request(request.url, { headers: request.headers }));
    if (!currentUser.ok) return currentUser;
    const { id, user_metadata } = (await currentUser.json()) as { id: string; user_metadata?: object };
    const sizeError = sizeErrorOf(fields, user_metadata);
    if (sizeError) return refusal(422, "validation_failed", sizeError);
    if (fields.password === undefined && fields.email === undefined) return serve(request);
    const token = request.headers.get("authorization")?.replace("Bearer ", "") ?? "";
    if (!isFresh(await users.signedInAt(token))) return refusal(400, "reauthentication_needed", SIGN_IN_AGAIN);

    const email = addressIn(fields);
    if (email) await users.deleteUnconfirmed(email);
    const response = await serve(request);
    if (!response.ok) return response;
    if (fields.password !== undefined) {
      await users.endOtherSessions(id, token);
      await onNewPassword?.(id);
      // Whoever knew the old password may have asked for a change to an address of their own.
      if (!email) await users.cancelAddressChange(id);
    }
    if (await outbox.delivered(email)) return response;
    await users.cancelAddressChange(id);
    return mailFailed();
  }

  async function openLink(request: Request): Promise<Response> {
    const fields = request.body ? await fieldsOf(request) : Object.fromEntries(new URL(request.url).searchParams);
    const token = fields.token_hash ?? fields.token;
    if (fields.type === "email_change" && typeof token === "string") await users.cancelResetBeforeAddressChange(token);
    return serve(request);
  }

  const guards: Record<string, Serve> = {
    "POST /auth/v1/signup": signUp,
    "POST /auth/v1/recover": sendLink,
    "POST /auth/v1/resend": sendLink,
    "PUT /auth/v1/user": updateUser,
    "GET /auth/v1/verify": openLink,
    "POST /auth/v1/verify": openLink,
  };
  // The routers decode a path before they match it, so `/%75ser` is `/user` here too.
  return (request) => (guards[`${request.method} ${decodeURI(new URL(request.url).pathname)}`] ?? serve)(request);
}
