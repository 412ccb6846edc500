import envPaths from "env-paths";
import { type Browser, chromium, type LaunchOptions } from "playwright-core";
import { launch, type Browser as PuppeteerBrowser } from "puppeteer-core";
import which from "which";
import { findChromium } from "../../apps/server/src/platform/sandbox/chromium-path.ts";
import { engineSearchPath } from "../../apps/server/src/platform/sandbox/search-path.ts";

/** Finds Chromium as the server does, so it is never a snap. */
function browserPath(prefer: "shell" | "browser"): string {
  // Vitest's configuration loads this file, and cannot load the server's settings.
  const engines = process.env.FILEWRIGHT_ENGINES_DIR || envPaths("filewright", { suffix: "" }).cache;
  const path = findChromium(engineSearchPath(engines), prefer);
  if (!path) throw new Error("These tests need Chromium. Run “npx filewright setup”.");
  return path;
}

/** The full browser, for what the shell lacks, such as a pop-up blocker. */
export const FULL_BROWSER = browserPath("browser");

/** The system's Chromium, without its background requests. The headless shell opens a page three times as fast. */
export const CHROMIUM: LaunchOptions = {
  executablePath: browserPath("shell"),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
};

export function launchBrowser(options?: LaunchOptions): Promise<Browser> {
  return chromium.launch({ ...CHROMIUM, ...options });
}

/** Playwright needs its own build of Firefox. Puppeteer drives an ordinary one, over WebDriver BiDi. */
export function launchFirefox(extraPrefsFirefox: Record<string, unknown> = {}): Promise<PuppeteerBrowser> {
  return launch({
    browser: "firefox",
    executablePath: which.sync("firefox-esr", { nothrow: true }) ?? which.sync("firefox"),
    timeout: 120_000,
    defaultViewport: { width: 1280, height: 720 },
    extraPrefsFirefox,
  });
}
