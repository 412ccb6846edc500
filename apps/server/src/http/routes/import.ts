import { z } from "zod";
import { importUrl } from "../../files/import-url.ts";
import type { Routes } from "../app-types.ts";
import { untilLeft } from "../until-left.ts";

const body = z.object({ url: z.string().max(8192) });

export const importRoutes: Routes = async (app, { service }) => {
  app.post("/import", { schema: { body } }, (request, reply) =>
    importUrl(service, request.body.url, request.caller, untilLeft(reply)),
  );
};
