import { bundleRequestSchema, idSchema } from "@filewright/protocol/schemas";
import { z } from "zod";
import { bundle } from "../../files/bundle.ts";
import type { Routes } from "../app-types.ts";
import { sendFile } from "../send-file.ts";

/** Room for 100,000 ids. */
const BUNDLE_BODY_BYTES = 5 * 2 ** 20;

export const downloadRoutes: Routes = async (app, { service }) => {
  app.route({
    method: ["GET", "HEAD"],
    url: "/download/:file",
    config: { access: "open" },
    schema: { params: z.object({ file: idSchema }) },
    handler: (request, reply) => sendFile(service, request.params.file, request, reply),
  });

  app.post(
    "/bundles",
    { config: { access: "results" }, bodyLimit: BUNDLE_BODY_BYTES, schema: { body: bundleRequestSchema } },
    ({ body, caller }) => bundle(service, { ids: body.files, name: body.name ?? "", caller }),
  );
};
