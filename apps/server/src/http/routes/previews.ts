import { idSchema } from "@filewright/protocol/schemas";
import type { FastifyReply } from "fastify";
import { z } from "zod";
import { ServiceError } from "../../errors.ts";
import { createThumbnailer } from "../../files/preview/thumbnails.ts";
import type { Routes } from "../app-types.ts";
import { requesterOf } from "../disconnect-signal.ts";
import { bytes, empty, operation } from "../operation.ts";
import { NOT_A_PAGE } from "../send-file.ts";

/** An `<img>` sends no credentials. Each such route counts its requests apart, so looking uses up none of a caller's. */
const config = { access: "open", rateLimit: {} } as const;

const CACHED = { "cache-control": "private, max-age=600" };

function sendJpeg(reply: FastifyReply, picture: Buffer): FastifyReply {
  return reply.type("image/jpeg").headers(NOT_A_PAGE).headers(CACHED).send(picture);
}

export const previewRoutes: Routes = async (app, { service }) => {
  const thumbnail = createThumbnailer(service);

  const getPreview = operation("Files", "getPreview", "Get a small picture of an upload", {
    params: z.object({ filename: idSchema }),
    response: { 200: bytes("The preview.", "image/jpeg") },
  });
  app.get("/upload/:filename/preview", { config, schema: getPreview }, async (request, reply) => {
    const picture = await thumbnail(request.params.filename, requesterOf(reply));
    if (!picture) throw new ServiceError("not_found", "This file has no preview.");
    return sendJpeg(reply, picture);
  });

  // A job's reply does not say which results have a look, so asking for any of them is no error.
  const getResultPreview = operation("Files", "getResultPreview", "Get a small picture of a result", {
    params: z.object({ file: idSchema }),
    response: { 200: bytes("The preview.", "image/jpeg"), 204: empty("The result has no look, or is protected.") },
  });
  app.get("/download/:file/preview", { config, schema: getResultPreview }, async (request, reply) => {
    const picture = await thumbnail(request.params.file, requesterOf(reply));
    return picture ? sendJpeg(reply, picture) : reply.status(204).send();
  });
};
