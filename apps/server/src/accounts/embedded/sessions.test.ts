import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { useMailbox } from "../../../test/accounts/mailbox.ts";
import { follow, later, newAddress, newUser, PASSWORD, visitor } from "../../../test/accounts/users.ts";
import { refusal, TestServer, useServer } from "../../../test/harness.ts";
import { usePostgres } from "../../../test/postgres.ts";
import { scratchFolder } from "../../../test/programs.ts";
import * as paths from "../../paths.ts";
import { orThrow } from "../backend.ts";

const RELEASED_MIGRATION = "20260101000000_accounts.sql";
const MESSAGE = { name: "Sender", email: "sender@example.com", message: "Hello" };

/** What a copy of this token can read, once its own client has let go of it. */
async function tablesWith(server: TestServer, token: string) {
  const supabase = await visitor(server);
  const headers = ["authorization", `Bearer ${token}`] as const;
  const count = async (table: string) =>
    orThrow(
      await supabase
        .from(table)
        .select()
        .setHeader(...headers),
    ).data.length;
  const messages = () => supabase.from("contact_messages");
  return {
    counts: () => Promise.all(["profiles", "admins", "contact_messages"].map(count)),
    async change() {
      for (const query of [messages().update({ handled: true }), messages().delete()]) {
        await query.eq("name", MESSAGE.name).setHeader(...headers);
      }
    },
  };
}

describe.each(["SQLite", "Postgres"])("on %s", (database) => {
  const postgres = database === "Postgres" ? usePostgres() : undefined;

  test("after an upgrade from the first schema, sessions go on, and an ended one has no rights", async () => {
    const settings = { FILEWRIGHT_DATA_DIR: scratchFolder(), DATABASE_URL: (await postgres?.newDatabase()) ?? "" };
    const released = scratchFolder();
    cpSync(paths.packagePath(`supabase/migrations/${RELEASED_MIGRATION}`), join(released, RELEASED_MIGRATION));
    const { packagePath } = paths;
    const folder = vi
      .spyOn(paths, "packagePath")
      .mockImplementation((path) => (path === "supabase/migrations" ? released : packagePath(path)));
    const before = await new TestServer().open(settings);
    const [admin, gone] = [await newUser(before), await newUser(before)];
    await before.running.service.accounts.setAdmin(admin.id, true);
    await before.request("POST", "/api/contact", MESSAGE);
    orThrow(await gone.supabase.auth.signOut());
    expect(await (await tablesWith(before, gone.token)).counts()).toEqual([1, 0, 0]);
    await before.close();
    folder.mockRestore();

    const server = await new TestServer().open(settings);
    onTestFinished(() => server.close());
    const otherBrowser = await tablesWith(server, admin.token);
    expect(await otherBrowser.counts()).toEqual([2, 1, 1]);
    expect(await (await tablesWith(server, gone.token)).counts()).toEqual([0, 0, 0]);

    const supabase = await visitor(server);
    orThrow(await supabase.auth.signInWithPassword({ email: admin.email, password: PASSWORD }));
    orThrow(await supabase.auth.updateUser({ password: "another one" }));
    expect(await otherBrowser.counts()).toEqual([0, 0, 0]);
    await otherBrowser.change();
    expect(orThrow(await supabase.from("contact_messages").select("handled")).data).toEqual([{ handled: false }]);
  });

  test("an old sign-in changes a name, but no password or address, and deletes no account", async () => {
    const server = await new TestServer().open({ DATABASE_URL: (await postgres?.newDatabase()) ?? "" });
    onTestFinished(() => server.close());
    const { supabase, email, api, token, id } = await newUser(server);
    const { auth } = supabase;
    later(11);
    orThrow(await auth.refreshSession());
    orThrow(await auth.updateUser({ data: { displayName: "Ada" } }));
    for (const change of [{ password: "another one" }, { email: newAddress() }]) {
      expect((await auth.updateUser(change)).error?.code).toBe("reauthentication_needed");
    }
    const { anon_key: apikey } = (await server.running.service.accounts.describe("")).supabase ?? { anon_key: "" };
    const spelledOtherwise = await fetch(`${server.url}/auth/v1/%75ser`, {
      method: "PUT",
      headers: { apikey, authorization: `Bearer ${token}` },
      body: JSON.stringify({ password: "another one" }),
    });
    expect(await spelledOtherwise.json()).toMatchObject({ error_code: "reauthentication_needed" });
    const deletion = await refusal(api.request("DELETE", "/api/delete-account"));
    expect(deletion).toMatchObject({ status: 403, params: { reason: "fresh_sign_in" } });

    orThrow(await auth.signInWithPassword({ email, password: PASSWORD }));
    orThrow(await auth.updateUser({ password: "another one" }));

    const { accounts } = server.running.service;
    expect([await accounts.addUser(email), await accounts.addUser(email)]).toEqual(["reclaimed", "unchanged"]);
    expect([await accounts.findUserId(email), (await auth.getUser()).data.user]).toEqual([id, null]);
  });
});

describe("with mail and limits", () => {
  const mailbox = useMailbox();
  const server = useServer(() => ({
    SMTP_URL: mailbox.url,
    FILEWRIGHT_RATE_LIMIT: "3000",
    FILEWRIGHT_LOG_LEVEL: "silent",
  }));

  async function confirmedUser() {
    const { auth } = await visitor(server);
    const email = newAddress();
    orThrow(await auth.signUp({ email, password: PASSWORD }));
    await follow((await mailbox.take(email)).link);
    const { id } = orThrow(await auth.signInWithPassword({ email, password: PASSWORD })).data.user;
    return { auth, email, id };
  }

  test("requests for a link answer alike for any address, also the second time", async () => {
    const { auth, email } = await confirmedUser();
    const unconfirmed = newAddress();
    orThrow(await auth.signUp({ email: unconfirmed, password: PASSWORD }));
    await server.running.service.accounts.addUser("user@refused.example");
    const answers = [];
    for (const address of [email, unconfirmed, "user@refused.example", newAddress()]) {
      const reset = () => auth.resetPasswordForEmail(address);
      answers.push([await reset(), await reset(), await auth.resend({ type: "signup", email: address })]);
    }
    expect(answers.flat().filter(({ error }) => error)).toEqual([]);
    expect((await follow((await mailbox.take(email)).link)).values.type).toBe("recovery");
  });

  test("an opened link verifies the address", async () => {
    const { email } = await confirmedUser();
    expect(await server.running.service.accounts.addUser(email)).toBe("unchanged");
  });

  test("a new password cancels a change of address, and a new address the old mailbox's reset link", async () => {
    const { auth, email } = await confirmedUser();
    const [strangers, own] = [newAddress(), newAddress()];
    orThrow(await auth.updateUser({ email: strangers }));
    orThrow(await auth.updateUser({ password: "another one" }));
    expect((await follow((await mailbox.take(strangers)).link)).values.error_code).toBe("otp_expired");

    orThrow(await auth.resetPasswordForEmail(email));
    orThrow(await auth.updateUser({ email: own }));
    expect((await follow((await mailbox.take(own)).link)).values.type).toBe("email_change");
    expect((await follow((await mailbox.take(email)).link)).values.error_code).toBe("otp_expired");
  });

  test("a new address that takes no mail is reported, and can be corrected to one that was only claimed", async () => {
    const { auth, id } = await confirmedUser();
    expect((await auth.updateUser({ email: "typo@refused.example" })).error?.code).toBe("email_send_failed");
    const email = newAddress();
    orThrow(await (await visitor(server)).auth.signUp({ email, password: PASSWORD }));
    await mailbox.take(email);
    orThrow(await auth.updateUser({ email }));
    await follow((await mailbox.take(email)).link);
    expect(await server.running.service.accounts.findUserId(email)).toBe(id);
  });
});
