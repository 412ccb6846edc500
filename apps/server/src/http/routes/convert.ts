import { convertRequestSchema } from "@filewright/protocol/schemas";
import { convertAndWait } from "../../jobs/convert-and-wait.ts";
import type { Routes } from "../app-types.ts";
import { untilLeft } from "../until-left.ts";

export const convertRoutes: Routes = async (app, { service }) => {
  app.post("/convert", { schema: { body: convertRequestSchema } }, (request, reply) =>
    convertAndWait(service, request.body, request.caller, untilLeft(reply)),
  );
};
