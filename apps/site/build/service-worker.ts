import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { generateSW } from "workbox-build";

/**
 * The worker caches the shell and the scripts, and the device's codecs once they are used. Files and account data never pass through it.
 * A new worker waits for old tabs to close, so they keep the scripts of their own build.
 */
export async function writeServiceWorker(site: string): Promise<void> {
  const device = await readFile(new URL("../../../packages/device/dist/index.js", import.meta.url));
  const revision = createHash("sha256").update(device).digest("hex");
  const { warnings } = await generateSW({
    swDest: join(site, "public/sw.js"),
    globDirectory: site,
    globPatterns: ["shell.html", "static/**/*.{js,css,woff2}", "public/favicon.svg"],
    globIgnores: ["static/js/{manual,locale}-*"],
    modifyURLPrefix: { "public/": "" },
    dontCacheBustURLsMatching: /^static\//,
    additionalManifestEntries: [{ url: "/embed/device/index.js", revision }],
    cleanupOutdatedCaches: true,
    clientsClaim: true,
    inlineWorkboxRuntime: true,
    sourcemap: false,
    mode: "production",
    runtimeCaching: [
      {
        urlPattern: ({ sameOrigin, url }) => sameOrigin && url.pathname.startsWith("/embed/device/assets/"),
        handler: "CacheFirst",
        // Their names change with their content, so the limit removes those of earlier builds.
        options: { cacheName: "codecs", expiration: { maxEntries: 60, purgeOnQuotaError: true } },
      },
      {
        urlPattern: ({ request, url }) =>
          request.mode === "navigate" && !/^\/(api|auth|rest|storybook|cloud-callback)\b/.test(url.pathname),
        handler: "NetworkOnly",
        options: { precacheFallback: { fallbackURL: "/shell.html" } },
      },
    ],
  });
  if (warnings.length > 0) throw new Error(warnings.join("\n"));
}
