import type { Messages } from "./translate.ts";

/** The part of the account strings that a header shows to every visitor. */
export const SIGN_IN_STRINGS = {
  "auth.signIn": "Sign In",
  "auth.signUp": "Sign Up",
} satisfies Messages;
