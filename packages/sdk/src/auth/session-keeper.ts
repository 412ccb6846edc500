import { type ReadonlySignal, signal } from "@preact/signals-core";
import type { SupabaseClient, Session as SupabaseSession } from "@supabase/supabase-js";
import type { FilewrightError } from "../errors.ts";
import type { Http } from "../http/http.ts";
import { type Announcement, connect, readAnnouncement } from "./connect.ts";
import { takeLanding } from "./landing.ts";
import { patiently, remembered } from "./promises.ts";
import { storedSession } from "./stored-session.ts";
import type { AuthProblem, AuthState } from "./types.ts";
import { checkAdmin, userFrom } from "./user.ts";

/** Holds one client's session, and the one Supabase client that goes with it. */
export interface SessionKeeper {
  state: ReadonlySignal<AuthState>;
  ready(): Promise<void>;
  announcement(): Promise<Announcement>;
  supabase(): Promise<SupabaseClient>;
  /** Resolves when the state shows the latest change of session. */
  settled(): Promise<void>;
  token(): Promise<string | undefined>;
  setProblem(problem: AuthProblem | null): void;
  end(problem: AuthProblem | null): Promise<void>;
}

const keepers = /* @__PURE__ */ new WeakMap<Http, SessionKeeper>();

export function sessionKeeperOf(http: Http): SessionKeeper {
  const keeper = keepers.get(http) ?? keepSession(http);
  keepers.set(http, keeper);
  return keeper;
}

function keepSession(http: Http): SessionKeeper {
  const { options } = http;
  const stored = storedSession(http);
  const state = signal<AuthState>(
    { loading: true, user: null, session: null, problem: null },
    { watched: () => void ready() },
  );
  const update = (changes: Partial<AuthState>): void => {
    state.value = { ...state.peek(), ...changes };
  };
  let showing = Promise.resolve();
  let changes = 0;
  let isConnected = false;
  /** Why the session goes, when it next does. */
  let ending: AuthProblem | null = "session_expired";

  async function show(client: SupabaseClient, session: SupabaseSession | null): Promise<void> {
    const change = ++changes;
    // Supabase tells of a change while it holds a lock that the next query needs.
    const isAdmin = session && (await Promise.resolve().then(() => checkAdmin(client, session.user.id)));
    if (change !== changes) return showing;
    const { user, problem } = state.peek();
    if (!session) return update({ user: null, session: null, problem: user ? ending : problem });
    ending = "session_expired";
    const wasAdmin = user?.id === session.user.id && user.isAdmin;
    update({
      user: userFrom(session.user, isAdmin ?? wasAdmin),
      session: { accessToken: session.access_token },
      problem: problem === "link_expired" ? problem : null,
    });
  }

  const announcement = remembered(() => readAnnouncement(http));
  const supabase = remembered(async () => {
    const client = await connect(http, stored, announcement);
    client.auth.onAuthStateChange((event, session) => {
      if (event !== "INITIAL_SESSION") showing = show(client, session);
    });
    isConnected = true;
    return client;
  });

  /** Never rejects. */
  async function restore(tokens?: { access_token: string; refresh_token: string }): Promise<void> {
    const hadSession = stored.exists();
    try {
      const client = await supabase();
      const { data, error } = await (tokens ? client.auth.setSession(tokens) : client.auth.getSession());
      if (error?.name === "AuthRetryableFetchError") throw error;
      if (!data.session && (tokens || hadSession)) update({ problem: tokens ? "link_expired" : "session_expired" });
      showing = show(client, data.session ?? (await client.auth.getSession()).data.session);
      await showing;
    } catch {
      update({ problem: "unavailable" });
    }
  }

  const ready = remembered(async () => {
    const { tokens, problem } = options.detectSessionInUrl ? takeLanding() : {};
    // A signal cannot be written while it is being subscribed to.
    await Promise.resolve();
    if (problem) update({ problem });
    // Once it is loaded, supabase-js follows the other tabs itself.
    globalThis.addEventListener?.("storage", ({ key }) => key === stored.key && !isConnected && restore());
    if (tokens || options.supabaseClient || stored.exists()) await patiently(restore(tokens), giveUp);
    update({ loading: false });
  });

  function giveUp(): void {
    if (!state.peek().user) update({ problem: "unavailable" });
  }

  let renewal: Promise<string | undefined> | undefined;
  async function token(): Promise<string | undefined> {
    const starting = ready();
    // The address may hold a session that is not stored yet.
    if (!stored.exists()) await starting;
    if (!options.supabaseClient && (stored.freshToken() || !stored.exists())) return stored.freshToken();
    // Shared, so that only the first requests wait for a service that is out of reach.
    renewal ??= patiently(
      supabase()
        .then(async ({ auth }) => (await auth.getSession()).data.session?.access_token)
        .catch(() => undefined)
        .finally(() => {
          renewal = undefined;
        }),
      () => undefined,
    );
    return renewal;
  }

  async function end(problem: AuthProblem | null): Promise<void> {
    const { auth } = await supabase();
    ending = problem;
    const { error } = await auth.signOut({ scope: "local" });
    if (error && options.supabaseClient) throw error;
    if (error) {
      // With no session left to report, the second try needs no service.
      stored.store.removeItem(stored.key);
      await auth.signOut({ scope: "local" });
    }
    await showing;
    update({ problem });
  }

  http.sessionToken = token;
  const { explain } = http;
  http.explain = async (...failure): Promise<FilewrightError> => {
    const error = await explain(...failure);
    // It was ended elsewhere. Kept, it would fail every later request too.
    const isOurs = !options.token && error.params.reason === "session_expired";
    if (isOurs) await end("session_expired").catch(() => {});
    return error;
  };

  const setProblem = (problem: AuthProblem | null): void => update({ problem });
  return { state, ready, announcement, supabase, settled: () => showing, token, setProblem, end };
}
