import { expect, test } from "vitest";
import { newAddress, PASSWORD } from "../../apps/server/test/accounts/users.ts";
import { card } from "../../apps/server/test/pictures.ts";
import { ALLOWED, html, startSite } from "../../apps/server/test/site.ts";
import { downloadResult, press } from "../support/actions.ts";
import { recordAnalytics, see, useSite } from "../support/site.ts";

const site = useSite();
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

test("the menu has its five groups, and leads to a tool without a page load", async () => {
  const page = await site.open("/docs/embedding");
  const unreloaded = await page.evaluateHandle(() => document);
  await press(page, "Tools");
  const menu = page.getByRole("navigation", { name: "Main" });
  const counts = { "Convert Files": 6, "Optimize Files": 5, "PDF Tools": 10, "Merge & Capture": 7, Archives: 2 };
  for (const [name, count] of Object.entries(counts)) {
    expect(await menu.getByRole("list", { name }).getByRole("link").count()).toBe(count);
  }
  await menu.getByRole("link", { name: "Merge PDF" }).click();
  await expect.poll(() => page.title()).toBe("Merge PDF · Filewright");
  expect(await menu.getByRole("list").count()).toBe(0);
  expect(
    await unreloaded.evaluate((first) => [first.activeElement?.tagName, first.querySelectorAll("title").length]),
  ).toEqual(["MAIN", 1]);
});

test("a link opens its page at the top, and Back returns to the place that was left", async () => {
  const page = await site.open("/");
  const scrolled = () => page.evaluate(() => scrollY);
  const link = page.getByRole("link", { name: "Extract Archive" });
  await link.scrollIntoViewIfNeeded();
  const left = await scrolled();
  expect(left).toBeGreaterThan(500);
  await link.click();
  await see(page, "Take what you need");
  await expect.poll(scrolled).toBe(0);
  await page.goBack();
  await expect.poll(scrolled).toBe(left);
});

test("help leads to the credits, and the account's events name no address", async () => {
  const email = newAddress();
  const page = await site.open("/terms");
  const events = await recordAnalytics(page);
  async function enter(way: string) {
    await page.getByRole("banner").getByRole("link", { name: way }).click();
    await page.getByLabel("Email", { exact: true }).fill(email);
    await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
    await press(page, way);
    await page.locator("#credits").waitFor();
  }

  await enter("Sign Up");
  await press(page, "Account menu");
  await press(page, "Logout");
  await page.waitForURL("/");
  await enter("Sign In");
  const heard = await events();
  expect(heard).toContainEqual({ name: "dashboard_visit" });
  expect(heard.filter(({ category }) => category === "Auth")).toEqual(
    ["signup", "logout", "login"].map((name) => ({ name, category: "Auth", label: "email" })),
  );

  await press(page, "Help");
  await page.getByRole("link", { name: "Billing" }).click();
  await page.waitForURL("/dashboard#credits");
  expect(await page.getByRole("dialog").count()).toBe(0);
});

test("the Embed link leads to a converter that is configured and copied, and its code works on another site", async () => {
  const page = await site.open("/", CLIPBOARD);
  await page.getByRole("link", { name: "Embed", exact: true }).click();
  await page.getByLabel("Widget").selectOption("converter");
  await page.getByLabel("Takes").selectOption("images");
  await page.getByLabel("Result").selectOption("jpeg");
  await page.getByLabel("Language").selectOption("de");
  await page
    .locator(".example-stage")
    .getByRole("button", { name: /Dateien/ })
    .waitFor();
  await page.getByLabel("Language").selectOption("English");
  await press(page, "Copy code");
  await see(page, "Code copied.");
  const code = await page.evaluate(() => navigator.clipboard.readText());

  const host = await startSite(ALLOWED, { "/": html(code) });
  await page.goto(host.origin);
  await page.locator("input[type=file]").setInputFiles(await card("card.png"));
  await press(page, "Convert");
  expect((await downloadResult(page)).name).toBe("card.jpg");
});

test("the configurator starts with the field, whose code gives another site's form a PDF", async () => {
  const page = await site.open("/embed", CLIPBOARD);
  await press(page, "Copy code");
  await see(page, "Code copied.");
  const host = await startSite(ALLOWED, { "/": html(await page.evaluate(() => navigator.clipboard.readText())) });
  await page.goto(host.origin);
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles(await card("card.png"));
  await expect.poll(() => page.evaluate(() => new FormData(document.forms[0]).get("file")?.name)).toBe("card.pdf");
});

test("the manual is searched by keyboard with an index that loads on demand, and its code is copied", async () => {
  const page = await site.open("/docs", CLIPBOARD);
  const hasIndex = () =>
    page.evaluate(() => performance.getEntries().some(({ name }) => name.includes("manual-search")));
  expect(await hasIndex()).toBe(false);
  await page.keyboard.press("/");
  await page.keyboard.type("embeding theming");
  await page.getByRole("option", { name: /^Embedding › Theming/, selected: true }).waitFor();
  expect(await hasIndex()).toBe(true);
  await page.keyboard.press("Enter");
  await page.waitForURL("/docs/embedding#theming");

  await page.locator(".code", { hasText: "--fw-accent" }).getByRole("button", { name: "Copy code" }).click();
  await see(page, "Code copied.");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^:root \{\n {2}--fw-accent.*\}$/s);
});
