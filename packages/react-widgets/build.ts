import { rm } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { buildEmbed } from "./build-embed.ts";
import { bundleCommon } from "./bundle-common.ts";
import { bundleIcons, copyIconLicence } from "./bundle-icons.ts";
import { BROWSERS } from "./inline-css.ts";
import { writeEntry } from "./write-entry.ts";

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

await rm(path("dist"), { recursive: true, force: true });

await build({
  entryPoints: ["styles", "account", "site"].map((name) => path(`src/styles/${name}.css`)),
  outdir: path("dist"),
  bundle: true,
  minify: true,
  target: BROWSERS,
});

await writeEntry(path("src/index.ts"), path("dist"));
await bundleCommon(path("src"), path("dist"));
await bundleIcons(path("src"), path("dist/lucide"));

await buildEmbed(path("dist/embed"), BROWSERS);
await copyIconLicence(path("dist/embed/LICENSE-lucide.txt"));
