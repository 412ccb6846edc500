import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { newUser, PASSWORD } from "../../apps/server/test/accounts/users.ts";
import { card, expectCard } from "../../apps/server/test/pictures.ts";
import { downloadResult, press } from "../support/actions.ts";
import { dropFiles, errorsOf, pauseRequests, see, useSite, whenReady } from "../support/site.ts";
import { readBuilt } from "./built-site.ts";

const HOME_BUDGET_BYTES = 130_000;
const MAIN = /\/static\/js\/main\./;

const site = useSite();

test("the home page loads at most 130 kB of gzipped JavaScript", async ({ annotate }) => {
  const page = await site.newPage();
  const scripts: string[] = [];
  page.on("request", (request) => request.resourceType() === "script" && scripts.push(new URL(request.url()).pathname));
  await page.goto("/", { waitUntil: "networkidle" });
  await whenReady(page);
  const bytes = scripts.reduce((sum, path) => sum + gzipSync(readBuilt(path)).length, 0);
  await annotate(`${bytes} bytes in ${scripts.length} scripts`);
  expect(scripts.join()).toMatch(MAIN);
  expect(bytes).toBeLessThanOrEqual(HOME_BUDGET_BYTES);
});

test("only the pages that show a PDF's pages load those widgets", () => {
  const loads = (path: string) => String(readBuilt(`/pages/${path}/index.html`)).includes("/pdf-widgets.");
  expect(["split-pdf", "merge-pdf"].map(loads)).toEqual([true, false]);
});

describe("before hydration", () => {
  async function choose(page: Page, path: string) {
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.getByRole("button", { name: "Choose files" }).first().click(),
    ]);
    await chooser.setFiles(path);
  }

  test.each([
    ["chosen", choose],
    ["dropped", dropFiles],
  ])("a file that is %s is not lost", async (_, give) => {
    const page = await site.newPage();
    const errors = errorsOf(page);
    const release = await pauseRequests(page, MAIN);
    await page.goto("/", { waitUntil: "commit" });
    await give(page, await card("early.png"));
    release();
    await press(page, "Convert");
    await expectCard((await downloadResult(page)).path);
    expect(errors).toEqual([]);
  });

  test("text that is typed is kept, also if its form is sent too early", async () => {
    const { email } = await newUser(site.server);
    const page = await site.newPage();
    const release = await pauseRequests(page, MAIN);
    await page.goto("/signin", { waitUntil: "commit" });
    await page.getByLabel("Email", { exact: true }).fill(email);
    await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
    await page.keyboard.press("Enter");
    release();
    await page.getByRole("banner").getByRole("link", { name: "Sign Up" }).waitFor();
    await whenReady(page);
    await press(page, "Show");
    await press(page, "Sign In");
    await page.waitForURL("/dashboard");
  });

  test("the theme is dark by default, and a choice of light already shows in the widgets", async () => {
    const page = await site.newPage({ colorScheme: "light" });
    const cardColour = () =>
      page
        .locator(".fw-tool")
        .first()
        .evaluate((card) => getComputedStyle(card).backgroundColor);
    await page.goto("/");
    await whenReady(page);
    expect(await cardColour()).toBe("rgb(22, 26, 35)");
    await press(page, "Dark mode");

    const release = await pauseRequests(page, MAIN);
    await page.reload({ waitUntil: "commit" });
    await expect.poll(cardColour).toBe("rgb(255, 255, 255)");
    release();
    await page.getByRole("button", { name: "Dark mode", pressed: false }).waitFor();
  });
});

describe("a chunk that fails", () => {
  const TERMS = /\/Terms\..*chunk\.js/;

  test("gives the error screen, and the other pages still work", async () => {
    const page = await site.open("/about");
    await page.route(TERMS, (route) => route.abort());
    await page.getByRole("link", { name: "Terms" }).click();
    await see(page, "Unexpected Application Error!");
    await page.getByRole("link", { name: "Security" }).click();
    await see(page, "What is not promised");
  });

  test("reloads the page by itself after a new deployment", async () => {
    const page = await site.open("/about");
    for (const gone of [TERMS, MAIN]) await page.route(gone, (route) => route.fulfill({ status: 404 }), { times: 1 });
    await page.getByRole("link", { name: "Terms" }).click();
    await see(page, "Terms of Use");
  });
});

test("the service worker keeps the shell and no data, and the site says when it is offline", async () => {
  const page = await site.open("/", { serviceWorkers: "allow" });
  await expect
    .poll(() => page.evaluate(() => navigator.serviceWorker.controller?.scriptURL))
    .toBe(`${site.server.url}/sw.js`);
  await dropFiles(page, await card("card.png"));
  await press(page, "Convert");
  await expectCard((await downloadResult(page)).path);

  const kept = await page.evaluate(async () => {
    const requests = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return requests.flat().map(({ url }) => new URL(url).pathname);
  });
  expect(kept.filter((path) => !path.startsWith("/static/")).sort()).toEqual([
    "/embed/device/index.js",
    "/favicon.svg",
    "/shell.html",
  ]);

  // Offline mode alone does not reach the worker's own requests.
  await page.context().route("**", (route) => (route.request().serviceWorker() ? route.abort() : route.continue()));
  await page.context().setOffline(true);
  await page.getByText("You are offline.").first().waitFor();
  const response = await page.goto("/merge-pdf");
  expect(await response?.text()).toBe(readBuilt("shell.html"));
  await page.getByRole("heading", { name: "Merge PDF" }).waitFor();
});

test("the site can be installed", async () => {
  const page = await site.open("/");
  const address = await page.locator("link[rel=manifest]").getAttribute("href");
  const { icons, ...manifest } = await (await page.request.get(address ?? "")).json();
  expect(manifest).toMatchObject({ name: "Filewright", start_url: "/", display: "standalone" });
  const measured = await page.evaluate(
    (sources: string[]) =>
      Promise.all(sources.map(async (source) => (await createImageBitmap(await (await fetch(source)).blob())).width)),
    icons.map(({ src }) => src),
  );
  expect(measured).toEqual([192, 512, 512]);
});
