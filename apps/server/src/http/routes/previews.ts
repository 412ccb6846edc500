import { idSchema, previewRequestSchema, searchRequestSchema } from "@filewright/protocol/schemas";
import {
  chaptersReplySchema,
  formFieldsReplySchema,
  pageTextReplySchema,
  previewReplySchema,
  searchReplySchema,
} from "@filewright/protocol/schemas/replies";
import type { FastifyReply } from "fastify";
import { z } from "zod";
import { goneFile, ServiceError } from "../../errors.ts";
import { Previews } from "../../files/preview/previews.ts";
import { createThumbnailer } from "../../files/preview/thumbnails.ts";
import { reachesSubject } from "../../platform/caller.ts";
import type { Routes } from "../app-types.ts";
import { requesterOf } from "../disconnect-signal.ts";
import { bytes, empty, json, operation } from "../operation.ts";
import { NOT_A_PAGE, sendBytes } from "../send-file.ts";

/** An `<img>` sends no credentials. Each such route counts its requests apart, so looking uses up none of a caller's. */
const config = { access: "open", rateLimit: {} } as const;

const pageParams = z.object({ id: idSchema, page: z.coerce.number().int().min(1).describe("Counts from 1.") });

const CACHED = { "cache-control": "private, max-age=600" };

function sendJpeg(reply: FastifyReply, picture: Buffer): FastifyReply {
  return reply.type("image/jpeg").headers(NOT_A_PAGE).headers(CACHED).send(picture);
}

export const previewRoutes: Routes = async (app, { service }) => {
  const thumbnail = createThumbnailer(service);
  const previews = new Previews(service);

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

  const openPreview = operation("Files", "openPreview", "Open an upload or a result to show it", {
    body: previewRequestSchema,
    response: { 200: json("How to show the file.", previewReplySchema) },
  });
  app.post("/previews", { config: { access: "results" }, schema: openPreview }, async ({ body, caller }, reply) => {
    if (!reachesSubject(caller, await service.files.get(body.file))) throw goneFile();
    return previews.open(body.file, requesterOf(reply), body.password);
  });

  const getPage = operation("Files", "getPreviewPage", "Get a page of a preview as a picture", {
    params: pageParams,
    querystring: z.object({ width: z.coerce.number().int().min(16).max(4096).default(1024).describe("In pixels.") }),
    response: { 200: bytes("The page.", "image/jpeg") },
  });
  app.get("/previews/:id/pages/:page", { config, schema: getPage }, async ({ params, query }, reply) =>
    sendJpeg(reply, await previews.page(params.id, params.page, query.width, requesterOf(reply))),
  );

  // Text may be covered on the page, so the preview's id alone is not enough.
  const getPageText = operation("Files", "getPreviewPageText", "Get the text of a preview's page", {
    params: pageParams,
    response: { 200: json("The page's lines. A scan that has no recognised text has none.", pageTextReplySchema) },
  });
  app.get(
    "/previews/:id/pages/:page/text",
    { config: { ...config, access: "results" }, schema: getPageText },
    async ({ params, caller }, reply) => {
      if (!reachesSubject(caller, (await service.files.getPreview(params.id)).source)) throw goneFile();
      return previews.pageText(params.id, params.page, requesterOf(reply));
    },
  );

  // A field's value may be hidden on the page, so the preview's id alone is not enough.
  const listFields = operation("Files", "listFormFields", "List the fields of a preview's form", {
    params: z.object({ id: idSchema }),
    response: { 200: json("The fields, in the order of the pages.", formFieldsReplySchema) },
  });
  app.get(
    "/previews/:id/fields",
    { config: { access: "results" }, schema: listFields },
    async ({ params, caller }, reply) => {
      if (!reachesSubject(caller, (await service.files.getPreview(params.id)).source)) throw goneFile();
      return previews.fields(params.id, requesterOf(reply));
    },
  );

  const listChapters = operation("Files", "listChapters", "List where a split at bookmarks starts its parts", {
    params: z.object({ id: idSchema }),
    response: { 200: json("The chapters in order, or none without bookmarks.", chaptersReplySchema) },
  });
  app.get(
    "/previews/:id/chapters",
    { config: { access: "results" }, schema: listChapters },
    async ({ params, caller }, reply) => {
      if (!reachesSubject(caller, (await service.files.getPreview(params.id)).source)) throw goneFile();
      return previews.chapters(params.id, requesterOf(reply));
    },
  );

  // The texts are secrets, so they are in the body and not in the address, which is logged.
  const search = operation("Files", "searchPreview", "Find what a redaction would remove", {
    params: z.object({ id: idSchema }),
    body: searchRequestSchema,
    response: { 200: json("Where the texts occur.", searchReplySchema) },
  });
  app.post(
    "/previews/:id/search",
    { config: { access: "results" }, schema: search },
    async ({ params, body, caller }, reply) => {
      if (!reachesSubject(caller, (await service.files.getPreview(params.id)).source)) throw goneFile();
      service.installation.tool("redact");
      return previews.search(params.id, body, requesterOf(reply));
    },
  );

  const getMedia = operation("Files", "getPreviewMedia", "Get the picture, sound or video of a preview", {
    params: z.object({ id: idSchema }),
    response: { 200: bytes("The media."), 206: bytes("The part that a `Range` header asked for.") },
  });
  app.get("/previews/:id/media", { config, schema: getMedia }, async (request, reply) => {
    const { id } = request.params;
    return sendBytes(service, await previews.media(id), request, reply, { ...CACHED, etag: `"${id}"` });
  });
};
