import { FRESH_SIGN_IN_MINUTES } from "@filewright/protocol";

export const SIGN_IN_AGAIN = `This needs a sign-in within the last ${FRESH_SIGN_IN_MINUTES} minutes. Sign in again first.`;

/** A browser that was left signed in must not be enough to take an account over, or to delete it. */
export function isFresh(signedInAt: number | undefined): boolean {
  return signedInAt !== undefined && Date.now() - signedInAt <= FRESH_SIGN_IN_MINUTES * 60_000;
}
