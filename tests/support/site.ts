import type { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll } from "vitest";
import { PASSWORD } from "../../apps/server/test/accounts/users.ts";
import { useServer } from "../../apps/server/test/harness.ts";
import { chooseWhere } from "./actions.ts";
import { launchBrowser } from "./browser.ts";

/** Resolves once the page has hydrated. */
export async function whenReady(page: Page) {
  await page.locator("html[data-ready]").waitFor({ state: "attached" });
}

type VisitorOptions = BrowserContextOptions & { where?: "server" | "device" | "auto" };

/** A real server with the built site, and Chromium, for the tests of the calling file or `describe` block. */
export function useSite(settings?: Parameters<typeof useServer>[0]) {
  const server = useServer(settings);
  const contexts: BrowserContext[] = [];
  let browser: Browser;

  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterEach(() => Promise.all(contexts.splice(0).map((context) => context.close())));
  afterAll(() => browser.close());

  /**
   * A blank tab of a new visitor, closed after the test. Its `goto` takes paths. Unless `where` says otherwise, the
   * visitor has chosen "Always use the server" on the privacy page, so that the site uploads every file.
   */
  async function newPage({ where = "server", ...options }: VisitorOptions = {}) {
    const context = await browser.newContext({ baseURL: server.url, ...options });
    contexts.push(context);
    context.setDefaultTimeout(60_000);
    if (where !== "auto") await context.addInitScript(chooseWhere(where));
    // A service worker would fetch every script, and hide requests from `page.route`.
    if (options.serviceWorkers !== "allow") await context.addInitScript("delete Navigator.prototype.serviceWorker");
    return context.newPage();
  }

  /** A new visitor on a page that has hydrated. */
  async function open(path: string, options?: VisitorOptions) {
    const page = await newPage(options);
    await page.goto(path);
    await whenReady(page);
    return page;
  }

  return { server, newPage, open };
}

/** What the page logs as an error, or throws, from now on. */
export function errorsOf(page: Page) {
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("console", (message) => {
    if (message.type() === "error") errors.push(`${message.text()} ${message.location().url}`);
  });
  return errors;
}

/** Drops files on the page's first drop zone, as from a file manager. */
export async function dropFiles(page: Page, ...files: string[]) {
  const zone = page.locator(".fw-drop").first();
  await zone.scrollIntoViewIfNeeded();
  const { x = 0, y = 0 } = (await zone.boundingBox()) ?? {};
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: x + 20, y: y + 20, data });
  }
}

/** Waits until exactly this text is visible. */
export function see(page: Page, text: string) {
  return page.getByText(text, { exact: true }).first().waitFor();
}

/** Pauses matching requests. Returns a function that lets them continue. */
export async function pauseRequests(page: Page, url: string | RegExp) {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(url, (route) => released.then(() => route.continue()));
  return release;
}

/** Stops the page's clock, so that only `page.clock.runFor` moves it. */
export async function stopClock(page: Page) {
  await page.clock.install({ time: Date.now() - 3_600_000 });
  await page.clock.pauseAt(Date.now());
}

/** Signs in through the form, and waits for the dashboard. */
export async function signIn(page: Page, email: string) {
  await page.goto("/signin");
  await whenReady(page);
  await page.getByLabel("Email", { exact: true }).fill(email);
  await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
  await page.keyboard.press("Enter");
  await page.waitForURL("/dashboard");
}

/** Starts recording analytics events. Returns a function that lists them. */
export async function recordAnalytics(page: Page) {
  const events = await page.evaluateHandle(() => {
    const heard: { name: string; category?: string; label?: string }[] = [];
    addEventListener("filewright-analytics", (event) => heard.push((event as CustomEvent).detail));
    return heard;
  });
  return () => events.jsonValue();
}
