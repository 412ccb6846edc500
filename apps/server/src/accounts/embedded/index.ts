import { App, type IAppConfig } from "@supabase/lite";
import type { SupabaseClient } from "@supabase/supabase-js";
import type { Logger } from "pino";
import { newId } from "../../platform/ids.ts";
import type { Settings } from "../../settings.ts";
import { type Backend, type OnNewPassword, orThrow, supabaseClient } from "../backend.ts";
import { authConfig, embeddedKeys } from "./config.ts";
import { createMailer, type Email } from "./emails.ts";
import { withGuards } from "./guards.ts";
import { Outbox } from "./outbox.ts";
import { withoutUnnamedRedirect } from "./redirects.ts";
import { migrate, type Store } from "./store.ts";
import { UserRecords } from "./user-records.ts";

/** The same as in a hosted project, so that paging behaves the same on both. */
const MAX_ROWS = 1000;

async function openStore({ DATABASE_URL, FILEWRIGHT_DATA_DIR }: Settings): Promise<Store> {
  if (DATABASE_URL) return (await import("./postgres-store.ts")).openPostgresStore(DATABASE_URL);
  return (await import("./sqlite-store.ts")).openSqliteStore(FILEWRIGHT_DATA_DIR);
}

export async function openEmbedded(
  settings: Settings,
  secret: string,
  siteUrl: string,
  log: Logger,
  onNewPassword?: OnNewPassword,
): Promise<Backend> {
  const store = await openStore(settings);
  const { connection } = store;
  const users = new UserRecords(connection);
  const config = authConfig(settings, secret, siteUrl);

  function start(auth: IAppConfig["auth"], post: (message: Email) => void): { app: App; client: SupabaseClient } {
    const api = { external_url: siteUrl, max_rows: MAX_ROWS };
    const app: App = new App({ connection, auth, api, options: { server: { disableStudio: true } } });
    app._mailer = createMailer(siteUrl, post);
    const send: typeof fetch = (input, init) => app.fetch(new Request(input, init));
    return { app, client: supabaseClient("http://embedded", embeddedKeys(secret).service, send) };
  }

  const outbox = new Outbox(settings, siteUrl, log);
  const { app, client } = start(config, (message) => outbox.post(message));
  try {
    await store.exclusively(async () => {
      await app.ensureSystemSchema();
      await migrate(store);
      // On Postgres the first query grants the roles their rights, which two nodes cannot do at once.
      orThrow(await client.from("admins").select().limit(1));
    });
  } catch (error) {
    await connection.close();
    throw error;
  }

  /** Sign-up is open to the operator's commands, needs no confirmation, and mails nothing. */
  const asOperator = (post: (message: Email) => void = () => {}): SupabaseClient["auth"] => {
    const email = { ...config.email, enable_confirmations: false, max_frequency: "0s" };
    return start({ ...config, enable_signup: true, email }, post).client.auth;
  };

  const serve = async (request: Request): Promise<Response> =>
    app.fetch(withoutUnnamedRedirect(request, settings, siteUrl));

  return {
    client,
    tokenRefusals: [400, 401, 403, 404],
    serve: withGuards(serve, users, outbox, settings.FILEWRIGHT_SIGNUP, onNewPassword),

    async createUser(email) {
      await users.deleteUnconfirmed(email);
      const auth = asOperator();
      const { data } = orThrow(await auth.signUp({ email, password: newId() }));
      await auth.signOut();
      await users.markVerified(data.user?.id ?? "");
    },

    async reclaimUser(userId) {
      await users.lockOut(userId);
      await users.markVerified(userId);
    },

    async passwordLink(email, redirectTo) {
      let link = "";
      const auth = asOperator((message) => {
        link = message.link;
      });
      orThrow(await auth.resetPasswordForEmail(email, { redirectTo }));
      return link;
    },

    isConfirmed: (userId) => users.isConfirmed(userId),
    isVerified: (userId) => users.isVerified(userId),
    signedInAt: (sessionToken) => users.signedInAt(sessionToken),
    async deleteUser(userId) {
      await users.delete(userId);
      await store.erase?.();
    },
    close: () => connection.close(),
  };
}
