import { existsSync } from "node:fs";
import { join } from "node:path";
import compress from "@fastify/compress";
import serveStatic from "@fastify/static";
import { packagePath } from "../../paths.ts";
import type { Routes } from "../app-types.ts";
import { cloudCallbackRoutes } from "./cloud-callback.ts";
import { servePages } from "./pages.ts";

const SITE = packagePath("apps/site/dist");
const FOREVER = "public, max-age=31536000, immutable";

interface Mount {
  root: string;
  prefix: string;
  /** Matches the files whose names change with their content. */
  hashed?: RegExp;
  /** Its build has written a `.br` beside each file. */
  preCompressed?: boolean;
}

const MOUNTS: Mount[] = [
  { root: join(SITE, "static"), prefix: "/static/", hashed: /./ },
  { root: join(SITE, "public"), prefix: "/" },
  { root: packagePath("packages/sdk/static"), prefix: "/" },
  {
    root: packagePath("packages/react-widgets/dist/embed"),
    prefix: "/embed/",
    hashed: /-[a-f\d]{8}\.\w+(\.br)?$/,
    preCompressed: true,
  },
  { root: packagePath("storybook-static"), prefix: "/storybook/", hashed: /storybook-static.assets/ },
];

/** Everything that is not the API. What has not been built is left out. */
export const siteRoutes: Routes = async (app, { service }) => {
  await app.register(compress, { globalDecompression: false });
  app.addHook("onRequest", async (_, reply) => {
    reply.header("x-content-type-options", "nosniff");
  });

  for (const { root, prefix, hashed, preCompressed } of MOUNTS.filter(({ root }) => existsSync(root))) {
    await app.register(serveStatic, {
      root,
      prefix,
      preCompressed,
      // A wildcard at the top would also catch the API's unknown routes.
      wildcard: prefix !== "/",
      decorateReply: false,
      cacheControl: false,
      // Ranges would count the bytes before compression.
      acceptRanges: false,
      setHeaders: (response, path) => response.setHeader("cache-control", hashed?.test(path) ? FOREVER : "no-cache"),
    });
  }

  await app.register(cloudCallbackRoutes, { service });

  // The embed finds its chunks, and its server, from its own address.
  app.get("/embed.js", async (_, reply) => {
    reply.type("text/javascript").header("cache-control", "public, max-age=86400");
    return 'export * from "./embed/embed.js";\n';
  });
  app.get("/storybook", (_, reply) => reply.redirect("/storybook/", 308));

  if (existsSync(join(SITE, "site.json"))) await servePages(app, service, SITE);
};
