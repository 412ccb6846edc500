import { fileURLToPath } from "node:url";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

function suite(name: string, include: string[], exclude: string[] = []): TestProjectInlineConfiguration {
  return {
    resolve: { alias: [{ find: /^@filewright\/sdk$/, replacement: source("packages/sdk/src/index.ts") }] },
    test: {
      name,
      include,
      exclude: ["**/node_modules/**", ...exclude],
      globalSetup: ["build-workers", "scratch-root", "set-environment"].map((name) => `apps/server/test/${name}.ts`),
      setupFiles: ["apps/server/test/restore-globals.ts"],
      // Each worker imports the server once, and keeps one running for all its files.
      isolate: false,
      // Built packages need no transform.
      server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
      testTimeout: 180_000,
      hookTimeout: 300_000,
      expect: { poll: { timeout: 60_000 } },
    },
  };
}

/** These run the slowest programs, so they stay out of `npm test`. */
const ENGINE_TESTS = [
  "apps/server/src/{families,tools}/*/**/*.test.ts",
  "apps/server/src/{jobs/faults,http/shares,http/routes/previews,commands/tools/command}.test.ts",
];
const OTHER_SUITES = "**/*.{formats,cluster}.test.ts";

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      suite(
        "node",
        [
          "{apps/server,apps/site,packages/device,packages/protocol,packages/sdk,scripts}/**/*.test.ts",
          "packages/react-widgets/test/built/*.test.ts",
          "tests/browser/*.test.ts",
        ],
        [OTHER_SUITES, ...ENGINE_TESTS],
      ),
      "packages/react-widgets/vitest.*config.ts",
      suite("engines", ENGINE_TESTS, [OTHER_SUITES]),
      suite("formats", ["apps/server/**/*.formats.test.ts"]),
      suite("pages", ["tests/pages/**/*.test.ts"]),
      suite("parity", ["tests/parity/*.test.ts"]),
      suite("consumers", ["tests/{consumers,manual}/*.test.ts"]),
      suite("cluster", ["apps/server/**/*.cluster.test.ts"]),
      suite("api", ["tests/api/*.test.ts"]),
    ],
  },
});
