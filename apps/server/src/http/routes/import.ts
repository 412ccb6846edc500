import { importNameRequestSchema, importRequestSchema } from "@filewright/protocol/schemas";
import { nameFetchedFile } from "../../files/import-name.ts";
import { importUrl } from "../../files/import-url.ts";
import type { Routes } from "../app-types.ts";
import { disconnectSignal } from "../disconnect-signal.ts";
import { operation } from "../operation.ts";
import { UPLOAD, withinToken } from "./uploads.ts";

export const importRoutes: Routes = async (app, { service }) => {
  const schema = operation("Files", "importUrl", "Have the server fetch a file as an upload", {
    body: importRequestSchema,
    response: UPLOAD,
  });
  app.post("/import", { schema }, async ({ body, caller }, reply) =>
    withinToken(await importUrl(service, body.url, caller, disconnectSignal(reply)), caller),
  );

  // Only the SDK uses this.
  app.post("/import/name", { schema: { hide: true, body: importNameRequestSchema } }, async ({ body }) => ({
    name: await nameFetchedFile(body, service.settings),
  }));
};
