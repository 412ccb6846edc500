import type { UploadReply } from "@filewright/protocol";
import type { FastifyRequest } from "fastify";
import { ServiceError } from "../errors.ts";
import { uploadTooLarge } from "../files/uploads.ts";
import type { Service } from "../service.ts";

/** Room for the form's own headers and fields around the file. */
const FORM_OVERHEAD_BYTES = 65_536;

/** Stores the `file` part of a multipart request. */
export async function receiveUpload({ uploads }: Service, request: FastifyRequest): Promise<UploadReply> {
  const room = await uploads.room(request.caller);
  if (Number(request.headers["content-length"]) > room + FORM_OVERHEAD_BYTES) throw uploadTooLarge(room);

  const malformed = new ServiceError(
    "invalid_request",
    "Send the file as multipart/form-data, in a field named “file”.",
  );
  const part = request.isMultipart() ? await request.file().catch(() => undefined) : undefined;
  if (part?.fieldname !== "file") throw malformed;
  // Browsers write a quotation mark in a name this way.
  const name = (part.filename ?? "").replaceAll("%22", '"');
  return uploads.receive(part.file, name, request.caller).catch((error: NodeJS.ErrnoException) => {
    const isStreamFault = !(error instanceof ServiceError) && error.syscall === undefined && part.file.destroyed;
    throw isStreamFault ? new ServiceError("invalid_request", "The upload was cut off. Send the file again.") : error;
  });
}
