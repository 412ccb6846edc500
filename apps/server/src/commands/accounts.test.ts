import { beforeAll, expect, test, vi } from "vitest";
import { bearing, follow, newKey, newUser, PASSWORD, pack, visitor } from "../../test/accounts/users.ts";
import { refusal, testEnvironment, useServer } from "../../test/harness.ts";
import { program, scratchFolder } from "../../test/programs.ts";
import { FILEWRIGHT } from "../../test/server-process.ts";
import { orThrow } from "../accounts/backend.ts";
import { addKey, addUser, setAdmin } from "./accounts.ts";

const settings = { FILEWRIGHT_DATA_DIR: scratchFolder(), FILEWRIGHT_SIGNUP: "on", FILEWRIGHT_ACCESS: "keys" };
const server = useServer(settings);
const printed = vi.spyOn(console, "log").mockImplementation(() => {});
const lastLine = () => String(printed.mock.lastCall?.[0]);

beforeAll(() => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const environment = testEnvironment({ ...settings, PORT: new URL(server.url).port });
  for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);
});

async function setPasswordBy(link: string) {
  const { auth } = await visitor(server);
  orThrow(await auth.setSession({ access_token: "", refresh_token: "", ...(await follow(link)).values }));
  orThrow(await auth.updateUser({ password: "the owner's own" }));
}

test("an operator sets a private installation up while it runs", async () => {
  const email = "first@example.com";
  const supabase = await visitor(server);
  // The command and the server are both first to open the accounts.
  await Promise.all([addUser("First@Example.com"), supabase.from("admins").select()]);
  const { page, values } = await follow(lastLine());
  expect(page).toBe(`${server.url}/reset-password`);
  orThrow(await supabase.auth.setSession({ access_token: "", refresh_token: "", ...values }));
  orThrow(await supabase.auth.updateUser({ password: PASSWORD }));

  await addUser(email);
  expect((await follow(lastLine())).values.type).toBe("recovery");
  orThrow(await supabase.auth.signInWithPassword({ email, password: PASSWORD }));

  await addKey(email, { name: "Shop" });
  expect((await pack(bearing(server, lastLine()))).job.status).toBe("succeeded");

  const adminRows = async () => orThrow(await supabase.from("admins").select()).data.length;
  await program([...FILEWRIGHT, "admin", "grant", email]);
  expect(await adminRows()).toBe(1);
  await setAdmin(email, false);
  expect(await adminRows()).toBe(0);
});

test("a stranger who signed up with the operator's address becomes no admin, and is locked out", async () => {
  const stranger = await newUser(server);
  const { email, supabase } = stranger;
  const { prefix, key } = await newKey(stranger);
  await expect(setAdmin(email, true)).rejects.toThrow(`Nobody has confirmed the address ${email}`);
  await setAdmin(email, false);

  await addUser(email);
  const link = lastLine();
  expect(vi.mocked(console.error).mock.calls.join()).toContain(prefix);
  expect(await refusal(bearing(server, key).request("GET", "/api/account/activity"))).toMatchObject({ status: 401 });
  await setAdmin(email, true);
  expect(orThrow(await supabase.from("admins").select()).data).toEqual([]);
  expect((await supabase.auth.refreshSession()).error).not.toBeNull();
  expect((await supabase.auth.signInWithPassword({ email, password: PASSWORD })).error?.code).toBe(
    "invalid_credentials",
  );

  const owner = await visitor(server);
  orThrow(await owner.auth.setSession({ access_token: "", refresh_token: "", ...(await follow(link)).values }));
  orThrow(await owner.auth.updateUser({ password: "the owner's own" }));
  expect(orThrow(await owner.from("admins").select()).data).toHaveLength(1);
});

test("the owner of an unconfirmed account can keep its keys", async () => {
  const owner = await newUser(server);
  const { key } = await newKey(owner);
  await addUser(owner.email, { keepKeys: true });
  await setPasswordBy(lastLine());
  expect((await bearing(server, key).request("GET", "/api/account/activity")).status).toBe(200);
});

test("a reset ends the keys that an intruder may have made, and keeps the operator's", async () => {
  const email = "second@example.com";
  await addUser(email);
  const api = bearing(server, (await follow(lastLine())).values.access_token);
  const { key } = await api.json("POST", "/api/account/keys", { name: "Intruder" });
  await addKey(email, { name: "Shop" });
  const shop = bearing(server, lastLine());
  await addUser(email);
  await setPasswordBy(lastLine());
  expect(await refusal(bearing(server, key).request("GET", "/api/account/usage"))).toMatchObject({ status: 401 });
  expect((await shop.request("GET", "/api/account/usage")).status).toBe(200);
});

test("a wrong address is refused, with the remedy", async () => {
  await expect(setAdmin("nobody@example.com", true)).rejects.toThrow("filewright user add nobody@example.com");
  await expect(addUser("nobody")).rejects.toThrow("“nobody” is not an e-mail address.");
});
