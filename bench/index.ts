// `npm run bench` runs every part; `npm run bench -- headline memory` only those named.
import { cpus, totalmem } from "node:os";
import makeScratchRoot from "../apps/server/test/scratch-root.ts";

const removeScratch = await makeScratchRoot();
// These create scratch folders when they are imported, so the scratch root must exist first.
const { COMMON_CASES, HEADLINE_CASES } = await import("./cases.ts");
const { benchBurst, benchConversions, benchUnoserver } = await import("./conversions.ts");

const PARTS: Record<string, () => Promise<unknown>> = {
  headline: () => benchConversions("Against default commands", HEADLINE_CASES),
  burst: benchBurst,
  unoserver: benchUnoserver,
  common: () => benchConversions("Common pairs", COMMON_CASES),
  tools: async () => (await import("./tools.ts")).benchTools(),
  pages: async () => (await import("./pages.ts")).benchPages(),
  memory: async () => (await import("./memory.ts")).benchMemory(),
  sdk: async () => (await import("./sdk.ts")).benchSdk(),
  "first-file": async () => (await import("./first-file.ts")).benchFirstFile(),
  widgets: async () => (await import("./widgets.ts")).benchWidgets(),
  device: async () => (await import("./device.ts")).benchDevice(),
  dashboard: async () => (await import("./dashboard.ts")).benchDashboard(),
  fairness: async () => (await import("./fairness.ts")).benchFairness(),
  growth: async () => (await import("./growth.ts")).benchGrowth(),
};

const asked = process.argv.slice(2);
console.log(
  `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}`,
);
try {
  for (const name of asked.length > 0 ? asked : Object.keys(PARTS)) {
    const part = PARTS[name];
    if (!part) throw new Error(`The parts are ${Object.keys(PARTS).join(", ")}.`);
    await part();
  }
} finally {
  await removeScratch?.();
}
