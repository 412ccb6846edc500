import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { ConfigReply } from "@filewright/protocol";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { useMailbox } from "../../../test/accounts/mailbox.ts";
import { bearing, follow, newAddress, newKey, newUser, PASSWORD, pack, visitor } from "../../../test/accounts/users.ts";
import { refusal, TestServer, useServer } from "../../../test/harness.ts";
import { scratchFolder } from "../../../test/programs.ts";
import { readSettings } from "../../settings.ts";
import { orThrow, supabaseClient } from "../backend.ts";

test("accounts load on first use, log their links, and survive a restart with their policies", async () => {
  const settings = { FILEWRIGHT_DATA_DIR: scratchFolder() };
  const first = await new TestServer().open(settings);
  await pack(first);
  await visitor(first);
  expect(existsSync(join(settings.FILEWRIGHT_DATA_DIR, "accounts.db"))).toBe(false);
  const [user] = [await newUser(first), await newUser(first)];
  const { key } = await newKey(user);
  const warn = vi.spyOn(first.running.service.log, "warn");
  orThrow(await user.supabase.auth.resetPasswordForEmail(user.email));
  const [[{ link }]] = warn.mock.calls as unknown as [[{ link: string }]];
  await first.close();

  const second = await new TestServer().open(settings);
  onTestFinished(() => second.close());
  for (const credential of [user.token, key]) await bearing(second, credential).request("GET", "/api/account/usage");
  const supabase = await visitor(second);
  expect(orThrow(await supabase.from("profiles").select()).data).toEqual([]);
  orThrow(await supabase.auth.signInWithPassword({ email: user.email, password: PASSWORD }));
  expect(orThrow(await supabase.from("profiles").select("email")).data).toEqual([{ email: user.email }]);
  expect((await follow(link.replace(first.url, second.url))).values.type).toBe("recovery");
});

test("a deleted user's address and name are in none of the database's files", async () => {
  const folder = scratchFolder();
  const server = await new TestServer().open({ FILEWRIGHT_DATA_DIR: folder });
  onTestFinished(() => server.close());
  const [kept, gone] = [await newUser(server), await newUser(server, { displayName: "First Name" })];
  orThrow(await gone.supabase.auth.updateUser({ data: { displayName: "Second Name" } }));
  await gone.api.request("DELETE", "/api/delete-account");
  const files = readdirSync(folder).filter((name) => name.startsWith("accounts.db"));
  const bytes = Buffer.concat(files.map((name) => readFileSync(join(folder, name))));
  const found = [kept.email, gone.email, "First Name", "Second Name"].filter((text) => bytes.includes(text));
  expect(found).toEqual([kept.email]);
});

test("on a public server, a link leads to the user's own machine only if the operator has named that page", async () => {
  const site = "https://convert.example";
  const settings = { FILEWRIGHT_PUBLIC_URL: site, FILEWRIGHT_CORS_ORIGINS: "*,http://localhost:3000" };
  const server = await new TestServer().open(settings);
  onTestFinished(() => server.close());
  const { supabase } = await server.json<ConfigReply>("GET", "/api/config");
  const { auth } = supabaseClient(server.url, supabase?.anon_key ?? "", fetch);
  const email = newAddress();
  orThrow(await auth.signUp({ email, password: PASSWORD }));
  const warn = vi.spyOn(server.running.service.log, "warn");
  const pageFor = async (redirectTo: string) => {
    orThrow(await auth.resetPasswordForEmail(email, { redirectTo }));
    const [{ link }] = warn.mock.lastCall as unknown as [{ link: string }];
    return (await follow(link.replace(site, server.url))).page;
  };
  for (const page of [`${site}/reset-password`, "http://localhost:3000/reset"]) expect(await pageFor(page)).toBe(page);
  for (const page of ["http://127.0.0.1:8888/", "app://127.0.0.1/"]) expect(await pageFor(page)).toBe(`${site}/`);
});

describe("with mail", () => {
  const mailbox = useMailbox();
  const server = useServer(() => ({
    SMTP_URL: mailbox.url,
    FILEWRIGHT_CORS_ORIGINS: "https://shop.example",
    FILEWRIGHT_LOG_LEVEL: "silent",
  }));

  test("a link works once, and leads only to this site or a named one", async () => {
    const { auth } = await visitor(server);
    const linkTo = async (emailRedirectTo: string) => {
      const email = newAddress();
      orThrow(await auth.signUp({ email, password: PASSWORD, options: { emailRedirectTo } }));
      return (await mailbox.take(email)).link;
    };
    const link = await linkTo("https://shop.example/welcome");
    await fetch(link, { method: "HEAD", redirect: "manual" });
    expect(await follow(link)).toMatchObject({ page: "https://shop.example/welcome", values: { type: "signup" } });
    expect((await follow(link)).values.error_code).toBe("otp_expired");
    expect((await follow(await linkTo("https://shop.example.org/"))).page).toBe(`${server.url}/`);
  });

  test("a link ends after an hour", async () => {
    const email = newAddress();
    orThrow(await (await visitor(server)).auth.signUp({ email, password: PASSWORD }));
    const { link } = await mailbox.take(email);
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 3_601_000 });
    onTestFinished(() => void vi.useRealTimers());
    expect((await follow(link)).values.error_code).toBe("otp_expired");
  });

  test("an earlier, unconfirmed sign-up leaves no password on the account", async () => {
    const { auth } = await visitor(server);
    const email = newAddress();
    for (const password of ["the first one", PASSWORD]) orThrow(await auth.signUp({ email, password }));
    expect(await server.running.service.accounts.findUserId(email)).toBeUndefined();
    await mailbox.take(email);
    await follow((await mailbox.take(email)).link);
    const { error } = await auth.signInWithPassword({ email, password: "the first one" });
    expect(error?.code).toBe("invalid_credentials");
    orThrow(await auth.signInWithPassword({ email, password: PASSWORD }));
  });

  test("a new address is confirmed by its own mailbox", async () => {
    const { auth } = await visitor(server);
    const [email, next] = [newAddress(), newAddress()];
    orThrow(await auth.signUp({ email, password: PASSWORD }));
    await follow((await mailbox.take(email)).link);
    const { id } = orThrow(await auth.signInWithPassword({ email, password: PASSWORD })).data.user;
    orThrow(await auth.updateUser({ email: next }));
    const { accounts } = server.running.service;
    expect(await accounts.findUserId(next)).toBeUndefined();
    await follow((await mailbox.take(next)).link);
    expect(await accounts.findUserId(next)).toBe(id);
  });

  test("mail that is refused is reported", async () => {
    const { error } = await (await visitor(server)).auth.signUp({ email: "x@refused.example", password: PASSWORD });
    expect(error?.code).toBe("email_send_failed");
  });
});

describe("with limits", () => {
  const server = useServer({ FILEWRIGHT_RATE_LIMIT: "3000" });
  const codes = async (count: number, attempt: () => Promise<{ error: { code?: string } | null }>) => {
    const found = [];
    for (let index = 0; index < count; index++) found.push((await attempt()).error?.code);
    return found.slice(-2);
  };

  test("of two sign-ups at once, one hears that the address is taken", async () => {
    const credentials = { email: newAddress(), password: PASSWORD };
    const replies = await Promise.all([1, 2].map(async () => (await visitor(server)).auth.signUp(credentials)));
    expect(replies.map(({ error }) => error?.code).sort()).toEqual(["user_already_exists", undefined]);
  });

  test("sign-ins, resets and messages are counted, and sessions still renew", async () => {
    const { auth } = (await newUser(server)).supabase;
    const email = newAddress();
    const signIns = await codes(31, () => auth.signInWithPassword({ email, password: PASSWORD }));
    expect(signIns).toEqual(["invalid_credentials", "over_request_rate_limit"]);
    expect(await codes(21, () => auth.resetPasswordForEmail(email))).toEqual([undefined, "over_request_rate_limit"]);
    orThrow(await auth.refreshSession());

    const send = () => server.request("POST", "/api/contact", { name: "A", email, message: "Hello" });
    for (let count = 0; count < 10; count++) await send();
    expect(await refusal(send())).toMatchObject({ status: 429, code: "rate_limited" });
  });
});

test.each([
  [{}, true],
  [{ FILEWRIGHT_SIGNUP: "off" }, false],
  [{ FILEWRIGHT_ACCESS: "accounts" }, false],
  [{ FILEWRIGHT_ACCESS: "keys", FILEWRIGHT_SIGNUP: "" }, false],
  [{ FILEWRIGHT_ACCESS: "keys", FILEWRIGHT_SIGNUP: "on" }, true],
])("with %o, open sign-up is %s", (environment, isOpen) => {
  expect(readSettings(environment).FILEWRIGHT_SIGNUP).toBe(isOpen);
});

describe("on a private server", () => {
  const server = useServer({ FILEWRIGHT_ACCESS: "accounts" });

  test("no route makes a user", async () => {
    const { auth } = await visitor(server);
    expect((await auth.signUp({ email: newAddress(), password: PASSWORD })).error?.code).toBe("signup_disabled");
    expect((await auth.signInWithOtp({ email: newAddress() })).error).not.toBeNull();
    const users = await server.running.service.accounts.use(async ({ client }) => client.from("profiles").select());
    expect([users.data, (await server.json<ConfigReply>("GET", "/api/config")).signup]).toEqual([[], false]);
  });

  test.each([
    [{ name: " " }, "name"],
    [{ email: "nobody" }, "email"],
    [{ message: "x".repeat(5001) }, "message"],
  ])("a bad contact message names its field", async (fault, field) => {
    const message = { name: "A", email: "a@example.com", message: "Hello", ...fault };
    expect((await refusal(server.request("POST", "/api/contact", message))).params).toMatchObject({ field });
  });
});
