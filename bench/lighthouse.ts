import { execFile } from "node:child_process";
import { promisify } from "node:util";
import which from "which";
import { withServer } from "./bench-server.ts";

/** Fetched on use, since it is too large for every installation to carry. */
const LIGHTHOUSE = "lighthouse@12.8.2";
const PATHS = ["/", "/image-converter", "/merge-pdf"];
const LEAST_SCORES = { performance: 95, accessibility: 100, "best-practices": 0, seo: 0 };
const METRICS = ["largest-contentful-paint", "total-blocking-time", "cumulative-layout-shift"];

interface Report {
  categories: Record<string, { score: number }>;
  audits: Record<string, { displayValue: string }>;
}

/** Lighthouse's default profile: a mid-range phone on slow 4G. */
async function audit(url: string): Promise<Report> {
  const flags = ["--output=json", "--quiet", "--no-enable-error-reporting", "--chrome-flags=--headless --no-sandbox"];
  const { stdout } = await promisify(execFile)("npx", ["--yes", LIGHTHOUSE, url, ...flags], {
    env: { CHROME_PATH: which.sync("chromium"), ...process.env },
    maxBuffer: 2 ** 26,
  });
  return JSON.parse(stdout);
}

await withServer(async ({ api }) => {
  await api.request("GET", "/api/formats");
  for (const path of PATHS) {
    const { categories, audits } = await audit(api.url + path);
    console.log(path);
    for (const [name, least] of Object.entries(LEAST_SCORES)) {
      const score = Math.round((categories[name]?.score ?? 0) * 100);
      console.log(`  ${name}: ${score}${score < least ? `, but must be ${least}` : ""}`);
      if (score < least) process.exitCode = 1;
    }
    for (const name of METRICS) console.log(`  ${name}: ${audits[name]?.displayValue}`);
  }
});
