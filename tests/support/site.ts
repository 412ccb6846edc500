import type { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll } from "vitest";
import { useServer } from "../../apps/server/test/harness.ts";
import { launchBrowser } from "./browser.ts";

/** Resolves once the page has hydrated. */
export async function whenReady(page: Page) {
  await page.locator("html[data-ready]").waitFor({ state: "attached" });
}

/** A real server with the built site, and Chromium, for the tests of the calling file or `describe` block. */
export function useSite(settings: Parameters<typeof useServer>[0] = {}) {
  const server = useServer(settings);
  const contexts: BrowserContext[] = [];
  let browser: Browser;

  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterEach(() => Promise.all(contexts.splice(0).map((context) => context.close())));
  afterAll(() => browser.close());

  /** A blank tab of a new visitor, closed after the test. Its `goto` takes paths. */
  async function newPage(options: BrowserContextOptions = {}) {
    const context = await browser.newContext({ baseURL: server.url, ...options });
    contexts.push(context);
    context.setDefaultTimeout(60_000);
    // A worker would fetch every script, and hide requests from `page.route`.
    if (options.serviceWorkers !== "allow") await context.addInitScript("delete Navigator.prototype.serviceWorker");
    return context.newPage();
  }

  /** A new visitor on a page that has hydrated. */
  async function open(path: string, options?: BrowserContextOptions) {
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
