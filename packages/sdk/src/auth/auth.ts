import { FRESH_SIGN_IN_MINUTES, SOCIAL_PROVIDERS, type SocialProvider, signInTimeOf } from "@filewright/protocol";
import type { ReadonlySignal } from "@preact/signals-core";
import type { SupabaseClient } from "@supabase/supabase-js";
import type { SignInMethods } from "../backends/backend.ts";
import { FilewrightError } from "../errors.ts";
import type { Http } from "../http/http.ts";
import type { AuthState } from "./auth-state.ts";
import { TIMEOUT_MS, unavailable } from "./connect.ts";
import { type AuthHost, sessionKeeperOf } from "./session-keeper.ts";
import { meansSessionEnded, type User } from "./user.ts";
import { withTimeout } from "./with-timeout.ts";

export interface Redirect {
  /** Where the link or the provider leads back to: a path of this page's site, or a whole address. */
  redirectTo?: string;
}

export interface Proof {
  /** Without it, the sign-in must be at most ten minutes old, or the call fails with `reauthentication_needed`. */
  currentPassword?: string;
}

export interface ProfileChanges extends Record<string, unknown> {
  displayName?: string;
  photoURL?: string;
}

/** The account service's own errors are passed on unchanged; they have a `code`, such as `invalid_credentials`. */
export interface AuthActions {
  /** The state, once it is no longer loading. */
  ready(): Promise<AuthState>;
  /**
   * Loads the user again, and notices a session that was ended elsewhere. Changes nothing if the service is
   * unreachable.
   */
  refresh(): Promise<void>;
  /** Whether sign-up is open, and the configured providers. `sendsMail` is false where links go to the server's log. */
  methods(): Promise<{ signUp: boolean; providers: SocialProvider[]; sendsMail?: boolean }>;
  /** The confirmation link leads to `/dashboard` by default. */
  signUp(
    email: string,
    password: string,
    options?: Redirect & { displayName?: string },
  ): Promise<{ needsConfirmation: boolean }>;
  signIn(email: string, password: string): Promise<void>;
  /** Leaves the page for the provider, which leads back to `/dashboard` by default. */
  signInWithProvider(provider: SocialProvider, options?: Redirect): Promise<void>;
  /** Ends this browser's session, even while the service is unreachable. Empties the client's task lists. */
  signOut(): Promise<void>;
  /** An unconfirmed user has no session, so give the address. Default: the signed-in user's. */
  resendVerification(email?: string, options?: Redirect): Promise<void>;
  /** Mails a link to `/reset-password`. It succeeds for an unknown address too. */
  resetPassword(email: string, options?: Redirect): Promise<void>;
  /** Also ends the user's other sessions. */
  updatePassword(password: string, proof?: Proof): Promise<void>;
  /** Mails a link to the new address, which leads to `/profile` by default. The address changes when it is opened. */
  updateEmail(email: string, options?: Proof & Redirect): Promise<void>;
  /** Merges `data` into the user's metadata. */
  updateProfile(data: ProfileChanges): Promise<void>;
  /** Removes the user with their keys, history and files. */
  deleteAccount(proof?: Proof): Promise<void>;
}

export interface Auth extends AuthActions {
  readonly state: ReadonlySignal<AuthState>;
}

const AFTER_SIGN_IN = "/dashboard";
const AFTER_RESET = "/reset-password";
const AFTER_NEW_ADDRESS = "/profile";

/** The request may or may not have been carried out. */
const isUnanswered = ({ name, code }: Error & { code?: string }): boolean =>
  name === "AuthRetryableFetchError" || code === "accounts_unavailable";

const instances = /* @__PURE__ */ new WeakMap<Http, Auth>();

/**
 * The client's sign-in, the same object each time. From this call on, the client's requests carry the session.
 * supabase-js is loaded only for a visitor who has a session or asks for one.
 */
export function getAuth(client: AuthHost): Auth {
  const auth = instances.get(client.http) ?? createAuth(client);
  instances.set(client.http, auth);
  return auth;
}

function createAuth(client: AuthHost): Auth {
  const { http } = client;
  const keeper = sessionKeeperOf(client);
  const { state } = keeper;
  const absolute = (path: string): string => new URL(path, globalThis.location?.href ?? http.accountUrl).href;

  /** Throws the service's error as it is, and returns once the state is up to date. */
  async function call<Reply extends { error: unknown }>(
    request: (auth: SupabaseClient["auth"]) => Promise<Reply>,
  ): Promise<Reply> {
    await keeper.ready();
    // Loading supabase-js can hang too, and a host's own client has no time limit.
    const pending = keeper.supabase().then(({ auth }) => request(auth));
    const reply = await withTimeout<Reply | undefined>(pending, () => undefined, TIMEOUT_MS);
    if (!reply) throw unavailable();
    await keeper.settled();
    if (meansSessionEnded(reply.error)) await keeper.end("session_expired");
    if (reply.error) throw reply.error;
    keeper.setProblem(null);
    return reply;
  }

  async function requireUser(): Promise<User> {
    await keeper.ready();
    const { user } = state.peek();
    if (!user) throw new FilewrightError("no_user", "No user");
    return user;
  }

  async function signIn(email: string, password: string): Promise<void> {
    await call((auth) => auth.signInWithPassword({ email: email.trim(), password }));
  }

  /** Signs in anew, and ends the session that this replaces. */
  async function signInAgain(password: string): Promise<void> {
    const { email } = await requireUser();
    if (!email) throw new FilewrightError("no_user_email", "No user email");
    const replaced = await keeper.token();
    await signIn(email, password);
    if (replaced) await (await keeper.supabase()).auth.admin.signOut(replaced, "local");
  }

  /** Verifies the user's identity before a change that could lock them out of their account. */
  async function verifyIdentity({ currentPassword }: Proof): Promise<void> {
    await requireUser();
    if (currentPassword !== undefined) {
      // Another device may have changed the address.
      await keeper.refresh();
      return signInAgain(currentPassword);
    }
    // The embedded service makes this check itself, and its tokens state no time. A hosted project does not make it.
    const signedInAt = signInTimeOf(state.peek().session?.accessToken ?? "") ?? Date.now();
    if (Date.now() - signedInAt <= FRESH_SIGN_IN_MINUTES * 60_000) return;
    throw new FilewrightError("reauthentication_needed", "Give the current password, or sign in again first.");
  }

  const signInMethods = (): Promise<SignInMethods> => client.backend.signInMethods?.() ?? keeper.announcement();

  return {
    state,
    ready: () => keeper.ready().then(() => state.peek()),

    refresh: keeper.refresh,

    async methods() {
      const { providers, signup, mail } = await signInMethods();
      const names = providers.map((name) => (name === "x" ? "twitter" : name));
      return { signUp: signup, providers: SOCIAL_PROVIDERS.filter((name) => names.includes(name)), sendsMail: mail };
    },

    async signUp(email, password, { displayName, redirectTo = AFTER_SIGN_IN } = {}) {
      const options = { data: displayName ? { displayName } : {}, emailRedirectTo: absolute(redirectTo) };
      const { data } = await call((auth) => auth.signUp({ email: email.trim(), password, options }));
      // Where sign-up needs confirmation, a taken address is answered with a made-up user who has no identity.
      if (data.user?.identities?.length === 0)
        throw new FilewrightError("user_already_exists", "User already registered");
      return { needsConfirmation: !data.session };
    },

    signIn,

    async signInWithProvider(name, { redirectTo = AFTER_SIGN_IN } = {}) {
      if (!SOCIAL_PROVIDERS.includes(name)) throw new FilewrightError("invalid_provider", "Invalid provider");
      const provider = name === "twitter" && (await signInMethods()).providers.includes("x") ? "x" : name;
      await call((auth) => auth.signInWithOAuth({ provider, options: { redirectTo: absolute(redirectTo) } }));
    },

    signOut: () => keeper.ready().then(() => keeper.end(null)),

    async resendVerification(given, { redirectTo = AFTER_SIGN_IN } = {}) {
      await keeper.ready();
      const email = given?.trim() || state.peek().user?.email;
      if (!email) throw new FilewrightError("no_user_email", "No user email");
      await call((auth) => auth.resend({ type: "signup", email, options: { emailRedirectTo: absolute(redirectTo) } }));
    },

    async resetPassword(email, { redirectTo = AFTER_RESET } = {}) {
      await call((auth) => auth.resetPasswordForEmail(email.trim(), { redirectTo: absolute(redirectTo) }));
    },

    async updatePassword(password, proof = {}) {
      await verifyIdentity(proof);
      await call((auth) => auth.updateUser({ password })).catch(async (error: Error) => {
        if (!isUnanswered(error)) throw error;
        // Perhaps only the answer was lost. Then the new password works.
        await signInAgain(password).catch(() => Promise.reject(error));
      });
      // Only an old version of the service leaves the other sessions. The password has changed even if this fails.
      await call((auth) => auth.signOut({ scope: "others" })).catch(() => {});
      // A hosted project does not tell the server of a new password.
      const headers = { authorization: `Bearer ${await keeper.token()}` };
      await http.request("account/keys", { method: "delete", baseUrl: http.accountUrl, headers }).catch(() => {});
    },

    async updateEmail(email, { redirectTo = AFTER_NEW_ADDRESS, ...proof } = {}) {
      await verifyIdentity(proof);
      await call((auth) => auth.updateUser({ email: email.trim() }, { emailRedirectTo: absolute(redirectTo) }));
    },

    async updateProfile(data) {
      await requireUser();
      await call((auth) => auth.updateUser({ data }));
    },

    async deleteAccount(proof = {}) {
      await verifyIdentity(proof);
      // Set explicitly, since the client's own key or token would otherwise be sent.
      const headers = { authorization: `Bearer ${await keeper.token()}` };
      await http
        .request("delete-account", { method: "delete", baseUrl: http.accountUrl, headers, retry: "busy" })
        .catch((cause: FilewrightError) => {
          const code = cause.params.reason === "fresh_sign_in" ? "reauthentication_needed" : "delete_failed";
          throw new FilewrightError(code, "Failed to delete account", { cause, status: cause.status });
        });
      await keeper.end(null);
    },
  };
}
