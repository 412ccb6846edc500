import { idSchema } from "@filewright/protocol/schemas";
import { uploadReplySchema } from "@filewright/protocol/schemas/replies";
import { z } from "zod";
import type { Routes } from "../app-types.ts";
import { requesterOf } from "../disconnect-signal.ts";
import { DONE, json, operation } from "../operation.ts";
import { acceptAnyBody, receiveUpload } from "../receive-upload.ts";
import { uploadForm } from "./tool-requests.ts";

const params = z.object({ filename: idSchema });
export const UPLOAD = { 200: json("What the file is, and what it can become.", uploadReplySchema) };

export const uploadRoutes: Routes = async (app, { service }) => {
  const { uploads, files, wal } = service;
  acceptAnyBody(app);

  const upload = operation("Files", "upload", "Upload a file", {
    consumes: ["multipart/form-data"],
    documented: { body: uploadForm },
    response: UPLOAD,
  });
  app.post("/upload", { schema: upload }, async (_request, reply) => (await receiveUpload(service, reply)).upload);

  const getUpload = operation("Files", "getUpload", "Describe an upload", { params, response: UPLOAD });
  app.get("/upload/:filename", { schema: getUpload }, (request, reply) =>
    uploads.describe(request.params.filename, requesterOf(reply)),
  );

  const deleteUpload = operation("Files", "deleteUpload", "Remove an upload now", { params, response: DONE });
  app.delete("/upload/:filename", { schema: deleteUpload }, async (request, reply) => {
    await files.removeUpload(request.params.filename);
    await wal.erase();
    return reply.status(204).send();
  });
};
