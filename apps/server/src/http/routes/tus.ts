import type { IncomingMessage } from "node:http";
import { Server } from "@tus/server";
import type { FastifyReply, FastifyRequest } from "fastify";
import { type Caller, reachesSubject } from "../../platform/caller.ts";
import { explainFailure } from "../../platform/explain-failure.ts";
import { newId } from "../../platform/ids.ts";
import type { Routes } from "../app-types.ts";
import { createResumable, deleteResumable, getResumable, getTusSupport, sendResumable } from "./tus-schemas.ts";

const VERSION = "1.0.0";
/** The extensions that both the disk's and the bucket's store support. */
const EXTENSIONS = "creation,creation-with-upload,creation-defer-length,termination";
const [TUS_BYTES, PLAIN_BYTES] = ["application/offset+octet-stream", "application/octet-stream"];

/** Clients that are generated from the OpenAPI document can send bytes only under the plain type. */
function acceptPlainBytes(raw: IncomingMessage): void {
  if (raw.method !== "PATCH" || raw.headers["content-type"] !== PLAIN_BYTES) return;
  raw.headers["content-type"] = TUS_BYTES;
  raw.rawHeaders = raw.rawHeaders.map((text) => (text === PLAIN_BYTES ? TUS_BYTES : text));
}

/** Resumable uploads. A finished one becomes an ordinary upload with the same id. */
export const tusRoutes: Routes = async (app, { service }) => {
  const { settings, uploads, files, resumable, locker } = service;
  const callers = new WeakMap<object, Caller>();
  const callerOf = (request: { runtime?: { node?: { req: object } } }): Caller => {
    const caller = callers.get(request.runtime?.node?.req ?? request);
    if (!caller) throw new Error("A resumable upload arrived without its caller.");
    return caller;
  };

  const tus = new Server({
    path: "/api/tus",
    datastore: resumable,
    locker,
    relativeLocation: true,
    namingFunction: newId,
    allowedOrigins: settings.FILEWRIGHT_CORS_ORIGINS.includes("*") ? undefined : settings.FILEWRIGHT_CORS_ORIGINS,
    maxSize: (request) => uploads.maxSize(callerOf(request)),
    async onUploadCreate(request, upload) {
      await resumable.admit(upload, callerOf(request));
      return {};
    },
    async onUploadFinish(request, { id, metadata }) {
      await resumable.finish(id, (write) => uploads.store(id, metadata?.filename ?? "", callerOf(request), write));
      return {};
    },
    // The library's own errors are plain objects. It would send any other error's message as it is.
    onResponseError(_request, error) {
      if (!(error instanceof Error)) return undefined;
      const failure = explainFailure(error, service.log);
      return { status_code: failure.code === "limit_exceeded" ? 413 : 500, body: JSON.stringify(failure.toReply()) };
    },
  });

  const passToTus = (request: FastifyRequest, reply: FastifyReply): Promise<void> => {
    const raw: IncomingMessage = request.raw;
    callers.set(raw, request.caller);
    acceptPlainBytes(raw);
    reply.hijack();
    return tus.handle(raw, reply.raw);
  };
  app.addContentTypeParser([TUS_BYTES, PLAIN_BYTES], (_request, _body, done) => done(null));

  // tus clients and browsers' preflights both send OPTIONS. The CORS headers are already set.
  const config = {
    access: "open",
    rateLimit: false,
    cors: { strictPreflight: false, preflightContinue: true },
  } as const;
  app.options("/tus", { config, schema: getTusSupport }, (_request, reply) =>
    reply
      .status(204)
      .headers({
        "tus-version": VERSION,
        "tus-extension": EXTENSIONS,
        "tus-max-size": settings.FILEWRIGHT_MAX_UPLOAD_BYTES,
      })
      .send(),
  );

  app.post("/tus", { schema: createResumable }, async (request, reply) => {
    await uploads.checkSize(request.caller, Number(request.headers["upload-length"]) || 0);
    return passToTus(request, reply);
  });

  async function resume(request: FastifyRequest & { params: { id: string } }, reply: FastifyReply): Promise<void> {
    await resumable.adopt(request.params.id, request.caller);
    return passToTus(request, reply);
  }
  app.patch("/tus/:id", { schema: sendResumable }, resume);
  app.delete("/tus/:id", { schema: deleteResumable }, resume);

  app.head("/tus/:id", { schema: getResumable }, async (request, reply) => {
    // A client that missed the last reply must learn that the upload is finished, or it would send everything again.
    const finished = await files.find(request.params.id);
    if (!finished || !reachesSubject(request.caller, finished)) return resume(request, reply);
    const { size } = finished;
    return reply.headers({ "tus-resumable": VERSION, "upload-offset": size, "upload-length": size }).send();
  });
};
