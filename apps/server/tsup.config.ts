import { readdirSync } from "node:fs";
import { defineConfig } from "tsup";

const workers = readdirSync(new URL("src", import.meta.url), { recursive: true, encoding: "utf8" }).filter((path) =>
  path.endsWith(".worker.ts"),
);

export default defineConfig({
  entry: {
    cli: "src/cli.ts",
    ...Object.fromEntries(workers.map((path) => [`workers/${path.replace(/\.ts$/, "")}`, `src/${path}`])),
  },
  format: "esm",
  target: "node20",
  // Shared chunks lie directly in `dist`, which is where `paths.ts` expects to be.
  splitting: true,
  // The root package lists the dependencies; only the workspaces are bundled.
  external: [/^(?!@filewright\/|\.|\/|src\/)/],
  noExternal: [/^@filewright\//],
  removeNodeProtocol: false,
  esbuildOptions(options): void {
    // From source, so that the server builds whether or not the SDK has been built.
    options.alias = { "@filewright/sdk": "../../packages/sdk/src/node.ts" };
  },
});
