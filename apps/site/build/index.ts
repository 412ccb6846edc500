import { cp, mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build, type Rolldown } from "vite";
import { drawIcons } from "./icons.ts";
import { DOCS } from "./manual.ts";
import { prerender } from "./prerender.ts";
import { writeServiceWorker } from "./service-worker.ts";

const root = fileURLToPath(new URL("..", import.meta.url));

/** Modules that nearly every page needs go into one chunk with their imports. It compresses better than many small ones. */
const CHUNK_GROUPS: Rolldown.CodeSplittingGroup[] = [
  // Only the account pages call this, though the SDK's index leads to it.
  { name: "account-api", test: /sdk\/src\/account\//, includeDependenciesRecursively: false },
  // Only the configurator has a field.
  { name: "field", test: /sdk\/src\/field\//, includeDependenciesRecursively: false },
  // The field shares these with code that loads after an upload.
  { name: "sdk-helpers", test: /sdk\/src\/(sleep|tool-options)\.ts$/, includeDependenciesRecursively: false },
  { name: "app", tags: ["$initial"] },
  {
    name: "common",
    test: /\/(Converter|Offered|components\/Page|Section|ToolCards|useSlots)\.tsx$|useStats|useFormats/,
  },
  { name: "rows", test: /\/(ConverterRows\.tsx|tasks\/(list-storage|list-results)\.ts)$/ },
];

/** The service worker leaves out chunks by these prefixes. */
function chunkId({ name, facadeModuleId: source }: Rolldown.PreRenderedChunk): string {
  const id = name.replace(/\W/g, "-");
  if (source?.endsWith(".md")) return `manual-${id}`;
  return source?.includes("/locales/") ? `locale-${basename(dirname(source))}` : id;
}

// The site is built in a temporary folder and moved into place, so that a running server never serves half of it.
const cache = join(root, "../../.cache");
await mkdir(cache, { recursive: true });
const scratch = await mkdtemp(join(cache, "site-"));
const site = join(scratch, "dist");
const shared = { root, logLevel: "warn", publicDir: false } as const;

try {
  await build({
    ...shared,
    build: {
      outDir: site,
      emptyOutDir: false,
      manifest: true,
      assetsInlineLimit: 0,
      reportCompressedSize: false,
      // The list of every chunk's imports would be in the first script. A prerendered page names its own chunks, and
      // the service worker fetches the others.
      modulePreload: false,
      rolldownOptions: {
        output: {
          codeSplitting: { groups: CHUNK_GROUPS },
          entryFileNames: "static/js/main.[hash].js",
          chunkFileNames: (chunk) => `static/js/${chunkId(chunk)}.[hash].chunk.js`,
          assetFileNames: ({ names }) =>
            `static/${names[0]?.endsWith(".css") ? "css" : "media"}/[name].[hash][extname]`,
        },
      },
    },
  });
  await build({ ...shared, build: { ssr: "src/render.tsx", outDir: join(scratch, "renderer"), emptyOutDir: false } });

  await prerender(site, await import(pathToFileURL(join(scratch, "renderer/render.js")).href));
  await cp(join(root, "public"), join(site, "public"), { recursive: true });
  await cp(DOCS, join(site, "public/docs"), { recursive: true, filter: (path) => !path.endsWith(".md") });
  await drawIcons(join(site, "public"));
  await writeServiceWorker(site);

  await rm(join(root, "dist"), { recursive: true, force: true });
  await rename(site, join(root, "dist"));
} finally {
  await rm(scratch, { recursive: true });
}
