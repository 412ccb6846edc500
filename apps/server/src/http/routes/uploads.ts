import compress from "@fastify/compress";
import type { UploadReply } from "@filewright/protocol";
import { idSchema } from "@filewright/protocol/schemas";
import { uploadReplySchema } from "@filewright/protocol/schemas/replies";
import { z } from "zod";
import { toolRefusal } from "../../jobs/tokens/fixed-options.ts";
import type { Caller } from "../../platform/caller.ts";
import type { Routes } from "../app-types.ts";
import { disconnectSignal } from "../disconnect-signal.ts";
import { DONE, json, operation } from "../operation.ts";
import { acceptAnyBody, receiveUpload } from "../receive-upload.ts";
import { uploadForm } from "./tool-requests.ts";

const params = z.object({ filename: idSchema });
export const UPLOAD = { 200: json("What the file is, and what it can become.", uploadReplySchema) };

/** Turns the tools that the caller's token does not allow into refusals. */
export function withinToken(upload: UploadReply, { token }: Caller): UploadReply {
  if (!token) return upload;
  const refused = upload.tools.flatMap((tool) => {
    const refusal = toolRefusal(token, tool);
    return refusal ? [[tool, refusal.toReply()]] : [];
  });
  const refusals = { ...upload.refusals, ...Object.fromEntries(refused) };
  return { ...upload, tools: upload.tools.filter((tool) => !refusals[tool]), refusals };
}

export const uploadRoutes: Routes = async (app, { service }) => {
  const { uploads, wal } = service;
  acceptAnyBody(app);
  // The reply lists each target's options and losses, and compresses to a fifth of its size.
  await app.register(compress, { globalDecompression: false });

  const upload = operation("Files", "upload", "Upload a file", {
    consumes: ["multipart/form-data"],
    documented: { body: uploadForm },
    response: UPLOAD,
  });
  app.post("/upload", { schema: upload }, async ({ caller }, reply) =>
    withinToken((await receiveUpload(service, reply)).upload, caller),
  );

  const getUpload = operation("Files", "getUpload", "Describe an upload", { params, response: UPLOAD });
  app.get("/upload/:filename", { schema: getUpload }, async ({ params: { filename }, caller }, reply) =>
    withinToken(await uploads.describe(filename, caller, disconnectSignal(reply)), caller),
  );

  const copyResult = operation("Files", "copyResult", "Copy a result as a new upload", {
    params: z.object({ file: idSchema }),
    response: UPLOAD,
  });
  app.post("/download/:file/copy", { schema: copyResult }, async ({ params: { file }, caller }, reply) =>
    withinToken(await uploads.copyResult(file, caller, disconnectSignal(reply)), caller),
  );

  const deleteUpload = operation("Files", "deleteUpload", "Remove an upload now", { params, response: DONE });
  app.delete("/upload/:filename", { schema: deleteUpload }, async (request, reply) => {
    await uploads.remove(request.params.filename, request.caller);
    await wal.erase();
    return reply.status(204).send();
  });
};
