import { SOCIAL_PROVIDERS } from "@filewright/protocol";
import type { AuthError, SupabaseClient } from "@supabase/supabase-js";
import type { FilewrightClient } from "../client.ts";
import { FilewrightError } from "../errors.ts";
import type { Http } from "../http/http.ts";
import { sessionKeeperOf } from "./session-keeper.ts";
import type { Auth } from "./types.ts";

const AFTER_SIGN_IN = "/dashboard";
const AFTER_RESET = "/reset-password";
/** Refusals after which supabase-js would keep a session that is of no use. */
const ENDED_ELSEWHERE: unknown[] = ["AuthSessionMissingError", "user_not_found", "bad_jwt"];

const made = /* @__PURE__ */ new WeakMap<Http, Auth>();

/**
 * The client's sign-in, the same object each time. From this call on, the client's requests carry the session.
 * supabase-js is loaded only for a visitor who has a session or asks for one.
 */
export function getAuth({ http }: FilewrightClient): Auth {
  const auth = made.get(http) ?? createAuth(http);
  made.set(http, auth);
  return auth;
}

function createAuth(http: Http): Auth {
  const keeper = sessionKeeperOf(http);
  const { state } = keeper;
  const absolute = (path: string): string => new URL(path, globalThis.location?.href ?? http.accountUrl).href;

  /** Throws the service's error as it is, and returns once the state shows the outcome. */
  async function call<Reply extends { error: unknown }>(
    request: (auth: SupabaseClient["auth"]) => Promise<Reply>,
  ): Promise<Reply> {
    await keeper.ready();
    const reply = await request((await keeper.supabase()).auth);
    await keeper.settled();
    const { code, name } = (reply.error ?? {}) as Partial<AuthError>;
    if (ENDED_ELSEWHERE.includes(code ?? name)) await keeper.end("session_expired");
    if (reply.error) throw reply.error;
    keeper.setProblem(null);
    return reply;
  }

  async function requireUser(): Promise<void> {
    await keeper.ready();
    if (!state.peek().user) throw new FilewrightError("no_user", "No user");
  }

  /** A server with only the basic routes describes nothing. */
  const offer = async (): Promise<{ providers: readonly string[]; signup: boolean }> =>
    http.basic ? { providers: SOCIAL_PROVIDERS, signup: true } : keeper.announcement();

  return {
    state,
    ready: () => keeper.ready().then(() => state.peek()),

    async methods() {
      const { providers, signup } = await offer();
      const names = providers.map((name) => (name === "x" ? "twitter" : name));
      return { signUp: signup, providers: SOCIAL_PROVIDERS.filter((name) => names.includes(name)) };
    },

    async signUp(email, password, { displayName, redirectTo = AFTER_SIGN_IN } = {}) {
      const options = { data: displayName ? { displayName } : {}, emailRedirectTo: absolute(redirectTo) };
      const { data } = await call((auth) => auth.signUp({ email: email.trim(), password, options }));
      // Where sign-up needs confirmation, a taken address is answered with a made-up user who has no identity.
      if (data.user?.identities?.length === 0)
        throw new FilewrightError("user_already_exists", "User already registered");
      return { needsConfirmation: !data.session };
    },

    async signIn(email, password) {
      await call((auth) => auth.signInWithPassword({ email: email.trim(), password }));
    },

    async signInWithProvider(name, { redirectTo = AFTER_SIGN_IN } = {}) {
      if (!SOCIAL_PROVIDERS.includes(name)) throw new FilewrightError("invalid_provider", "Invalid provider");
      const provider = name === "twitter" && (await offer()).providers.includes("x") ? "x" : name;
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

    async updatePassword(password) {
      await requireUser();
      await call((auth) => auth.updateUser({ password }));
      await call((auth) => auth.signOut({ scope: "others" }));
    },

    async updateProfile(data) {
      await requireUser();
      await call((auth) => auth.updateUser({ data }));
    },

    async deleteAccount() {
      await requireUser();
      // Named here, since the client's own key or token would otherwise be sent.
      const headers = { authorization: `Bearer ${await keeper.token()}` };
      await http
        .request("delete-account", { method: "delete", baseUrl: http.accountUrl, headers, retry: "busy" })
        .catch((cause: FilewrightError) => {
          throw new FilewrightError("delete_failed", "Failed to delete account", { cause, status: cause.status });
        });
      await keeper.end(null);
    },
  };
}
