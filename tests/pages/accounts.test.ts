import type { Page } from "playwright-core";
import sharp from "sharp";
import { expect, test } from "vitest";
import { useGitHub } from "../../apps/server/test/accounts/github.ts";
import { useMailbox } from "../../apps/server/test/accounts/mailbox.ts";
import { bearing, later, newAddress, PASSWORD, visitor } from "../../apps/server/test/accounts/users.ts";
import { refusal } from "../../apps/server/test/harness.ts";
import { errorsOf, see, signIn, useSite, whenReady } from "../support/site.ts";

const NO_ACTIVITY = "Nothing yet. The files that you convert while signed in appear here.";

const mailbox = useMailbox();
const github = useGitHub();
const { server, open, newPage } = useSite(() => ({
  SMTP_URL: mailbox.url,
  FILEWRIGHT_RATE_LIMIT: "100000",
  ...github.settings(),
}));

const press = (page: Page, name: string) => page.getByRole("main").getByRole("button", { name, exact: true }).click();
const arriveAt = (page: Page, path: string) => page.waitForURL(server.url + path);

async function submit(page: Page, button: string, values: Record<string, string>) {
  for (const [label, value] of Object.entries(values)) await page.getByLabel(label, { exact: true }).fill(value);
  await press(page, button);
}

async function choose(page: Page, item: string) {
  await page.getByRole("button", { name: "Account menu" }).click();
  await page.getByRole("banner").getByText(item, { exact: true }).click();
}

async function go(page: Page, address: string) {
  await page.goto(address);
  await whenReady(page);
}

async function convert(page: Page, name: string) {
  const buffer = await sharp({ create: { width: 8, height: 8, channels: 3, background: "red" } })
    .png()
    .toBuffer();
  await page.locator("input[type=file]").first().setInputFiles({ name, mimeType: "image/png", buffer });
  await page.getByLabel(`Convert ${name} to`).selectOption("webp");
  await press(page, "Convert");
  await page.getByRole("button", { name: /^Download: / }).waitFor();
}

/** Fills and sends the form of the profile that has this button. */
async function submitWithProof(page: Page, button: string, values: Record<string, string>) {
  const form = page.locator("form", { has: page.getByRole("button", { name: button }) });
  for (const [label, value] of Object.entries(values)) await form.getByLabel(label, { exact: true }).fill(value);
  await press(page, button);
}

test("an account's whole life", async () => {
  const email = newAddress();
  const page = await open("/signup");
  const errors = errorsOf(page);
  await submit(page, "Sign Up", { Email: email, Password: PASSWORD });
  await see(page, `A link is on its way to ${email}. Open it to confirm your address.`);
  await go(page, (await mailbox.take(email)).link);
  await see(page, NO_ACTIVITY);
  expect(page.url()).toBe(`${server.url}/dashboard`);

  await go(page, "/image-converter");
  await convert(page, "<red>.png");

  await choose(page, "Dashboard");
  await see(page, "999");
  const row = page.getByRole("row", { name: /red.*Convert · WEBP Done/ });
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    row.getByRole("button", { name: /^Download/ }).click(),
  ]);
  expect((await sharp(await download.path()).metadata()).format).toBe("webp");
  await submit(page, "Create key", { "Key name": "Shop" });
  const key = bearing(server, await page.getByLabel("New API key").inputValue());
  expect(await key.json("GET", "/api/account/usage")).toMatchObject({ used: 1 });

  await choose(page, "Profile");
  await see(page, "(No name set)");
  await page.getByLabel("Name").fill("Ada Lovelace");
  const { auth } = await visitor(server);
  await auth.signInWithPassword({ email, password: PASSWORD });
  await auth.signOut({ scope: "global" });
  expect(errors).toEqual([]);
  await press(page, "Save");
  await see(page, "Your session has ended. Sign in again.");
  await submit(page, "Sign In", { Email: email, Password: PASSWORD });
  await press(page, "Save");
  await page.getByRole("banner").getByText("AL", { exact: true }).waitFor();
  await choose(page, "Logout");
  await arriveAt(page, "/");

  await go(page, "/profile");
  await arriveAt(page, "/signin?next=%2Fprofile");
  await submit(page, "Sign In", { Email: email, Password: "a wrong one" });
  await see(page, "Wrong e-mail address or password.");
  await press(page, "Forgot password?");
  await press(page, "Send reset link");
  await arriveAt(page, "/reset-sent");
  const { link } = await mailbox.take(email);
  await go(page, link);
  await submit(page, "Set password", { "New password": "a newer one" });
  await arriveAt(page, "/dashboard");
  await choose(page, "Logout");
  await arriveAt(page, "/");
  await go(page, link);
  await see(page, "This link has been used or has expired. Ask for a new one.");

  await go(page, "/profile");
  await submit(page, "Sign In", { Email: email, Password: "a newer one" });
  await arriveAt(page, "/profile");
  await press(page, "Delete account");
  await page.getByRole("dialog").getByLabel("Current password").fill("a newer one");
  await press(page, "Delete my account");
  await see(page, "Your account is deleted.");
  await arriveAt(page, "/");
  expect((await refusal(key.request("GET", "/api/account/usage"))).status).toBe(401);
  expect((await fetch(download.url())).status).toBe(404);
});

test("an account is kept across a typo, two devices, a new address and a shared computer", async () => {
  const [email, next] = [newAddress(), newAddress()];
  const page = await open("/signup");
  await submit(page, "Sign Up", { Email: `typo-${email}`, Password: PASSWORD });
  await see(page, "Wrong address? Change it");
  await press(page, "Wrong address? Change it");
  await submit(page, "Sign Up", { Email: email });
  await go(page, (await mailbox.take(email)).link);
  await choose(page, "Profile");

  const phone = await newPage({ viewport: { width: 375, height: 720 } });
  await signIn(phone, email);
  // The address changes before the page does, and a new page closes the menu.
  await phone.getByRole("heading", { name: "Dashboard", level: 1 }).waitFor();
  await choose(phone, "Profile");
  await phone.getByLabel("Name").waitFor();
  await submit(page, "Save", { Name: "Ada" });
  await see(page, "Your profile is saved.");
  await phone.route("https://photos.example/**", (route) => route.abort());
  await page.route("https://photos.example/**", (route) => route.abort());
  await submit(phone, "Save", { "Photo address": "https://photos.example/ada.png" });
  await expect.poll(() => phone.getByLabel("Name").inputValue()).toBe("Ada");

  await submitWithProof(page, "Change email", { "New email": next, "Current password": "a wrong one" });
  await see(page, "That is not your current password.");
  await submitWithProof(page, "Change email", { "Current password": PASSWORD });
  await page.getByText(`A link is on its way to ${next}.`).waitFor();
  await go(page, (await mailbox.take(next)).link);
  await see(page, next);
  expect(await page.getByLabel("Photo address").inputValue()).toBe("https://photos.example/ada.png");

  await submitWithProof(page, "Set password", { "Current password": PASSWORD, "New password": "a newer one" });
  await see(page, "Your password is changed, and your other devices are signed out.");
  await phone.evaluate("document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))");
  await see(phone, "Your session has ended. Sign in again.");
  await phone.getByRole("main").getByRole("button", { name: "Sign In" }).waitFor();

  await go(page, "/");
  await convert(page, "cleared.png");
  await press(page, "Clear");
  await convert(page, "diary.png");
  const stored = () => page.evaluate<string>("JSON.stringify([sessionStorage, localStorage])");
  expect(await stored()).toContain("diary");
  await choose(page, "Logout");
  await page.getByRole("banner").getByText("Sign In").waitFor();
  expect(await page.getByRole("main").innerText()).not.toContain("diary");
  // The choice of where to convert belongs to the browser, and stays.
  expect(await stored()).not.toMatch(/diary|filewright(?!-where")/);

  await go(page, "/signin");
  await submit(page, "Sign In", { Email: next, Password: "a newer one" });
  await page.getByRole("button", { name: "Download: diary.png" }).waitFor();
  await page.getByRole("row", { name: /cleared.png.*Expired/ }).waitFor();
});

test("GitHub signs a user in, who sees users and messages once they are an admin", async () => {
  const page = await open("/contact");
  await submit(page, "Send message", { Name: "<i>Visitor</i>", Email: "v@example.com", Message: "<img src=x> Hello" });
  await see(page, "Thank you. Your message has been sent.");

  await go(page, "/admin/users");
  github.person.agrees = false;
  await press(page, "Continue with GitHub");
  await see(page, "The sign-in was not completed. Try again.");
  github.person.agrees = true;
  await press(page, "Continue with GitHub");
  await see(page, "Access denied. Admins only.");
  expect(page.url()).toBe(`${server.url}/admin/users`);

  const { accounts } = server.running.service;
  expect(await accounts.addUser(github.person.email)).toBe("unchanged");
  await accounts.setAdmin((await accounts.findUserId(github.person.email)) ?? "", true);
  await page.reload();
  await page.getByRole("row", { name: "octo@example.com Octo Example GitHub" }).waitFor();
  expect(await page.getByRole("columnheader").allTextContents()).toEqual(["Email", "Name", "Provider", "Joined"]);

  await choose(page, "Contact messages");
  await see(page, "<img src=x> Hello");
  await Promise.all([
    page.waitForResponse((reply) => reply.request().method() === "PATCH"),
    page.getByRole("checkbox").check(),
  ]);
  await page.reload();
  await page.getByRole("checkbox", { checked: true }).waitFor();
  await press(page, "Delete the message from <i>Visitor</i>");
  await press(page, "Delete");
  await see(page, "No messages.");

  // There is no password to ask for, so an old sign-in is sent to the provider.
  await choose(page, "Profile");
  later(11);
  await submit(page, "Set password", { "New password": PASSWORD });
  await see(page, "To keep your account safe, sign in again first.");
  await Promise.all([page.waitForEvent("load"), press(page, "Continue with GitHub")]);
  await whenReady(page);
  await submit(page, "Set password", { "New password": PASSWORD });
  await see(page, "Your password is changed, and your other devices are signed out.");
});

test("an anonymous visitor never calls the account service, and tabs share a sign-in", async () => {
  const page = await open("/dashboard/old");
  await page.getByRole("button", { name: "Continue with GitHub" }).waitFor();
  const asked = await page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name).join()");
  expect(asked).not.toMatch(/(auth|rest)\/v1/);

  const otherTab = await page.context().newPage();
  await go(otherTab, "/signin");
  await press(otherTab, "Continue with GitHub");
  await arriveAt(otherTab, "/dashboard");
  await see(page, NO_ACTIVITY);
  expect(page.url()).toBe(`${server.url}/dashboard/old`);
});
