import { rm } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { bundleIcons, copyIconLicence } from "./bundle-icons.ts";

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
const BROWSERS = ["es2022", "chrome111", "firefox115", "safari16.4"];

await rm(path("dist"), { recursive: true, force: true });

await build({
  entryPoints: ["styles", "account", "site"].map((name) => path(`src/styles/${name}.css`)),
  outdir: path("dist"),
  bundle: true,
  minify: true,
  target: BROWSERS,
});

await bundleIcons(path("src"), path("dist/lucide"));

// The embed brings its own renderer, and Preact's is a tenth the size of React's.
await build({
  entryPoints: [path("src/embed/embed.ts")],
  outdir: path("dist/embed"),
  chunkNames: "[name]-[hash]",
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  charset: "utf8",
  target: BROWSERS,
  define: { "process.env.NODE_ENV": '"production"' },
  loader: { ".css": "text" },
  alias: {
    react: path("src/embed/react.ts"),
    "react/jsx-runtime": "preact/compat/jsx-runtime",
    "react-dom/client": "preact/compat/client",
    "filewright-styles": path("dist/styles.css"),
  },
});
await copyIconLicence(path("dist/embed/LICENSE-lucide.txt"));
