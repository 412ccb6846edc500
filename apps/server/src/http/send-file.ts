import contentDisposition from "content-disposition";
import type { FastifyReply, FastifyRequest } from "fastify";
import parseRange from "range-parser";
import { goneFile } from "../errors.ts";
import { REFERENCE_BYTES } from "../files/storage-quota.ts";
import type { FileRow } from "../platform/database/tables.ts";
import type { Service } from "../service.ts";

const UNSATISFIABLE = -1;
const BUFFER_BYTES = 2 ** 19;
const ZIP_ENTRY_BYTES = 1024;
/** The bytes before a bundle's range are packed and discarded, so a caller may have only a few of these at once. */
const RESUMED_BUNDLE_BYTES = 16 * 2 ** 20;

/** A browser that opens the reply by itself runs nothing in it, and gives it no origin. */
export const NOT_A_PAGE = { "content-security-policy": "sandbox; default-src 'none'" };

function memoryToSend({ kind, size, quota_bytes }: FileRow, start = 0): number {
  const buffered = Math.min(size, BUFFER_BYTES);
  if (kind !== "bundle") return buffered;
  const entries = quota_bytes / REFERENCE_BYTES;
  return buffered + Math.ceil(entries * ZIP_ENTRY_BYTES) + Math.min(start, RESUMED_BUNDLE_BYTES);
}

/** Sends a result as an attachment that no browser will run as a page of this origin. */
export async function sendFile(
  service: Pick<Service, "files" | "quota">,
  id: string,
  request: Pick<FastifyRequest, "method" | "headers">,
  reply: FastifyReply,
): Promise<FastifyReply> {
  const file = await service.files.get(id);
  // Uploads are not served back, or the server would be a host for any file.
  if (file.kind === "upload") throw goneFile();
  const fileName = file.name.slice(file.name.lastIndexOf("/") + 1);
  return sendBytes(service, file, request, reply, {
    "content-disposition": contentDisposition(fileName, { fallback: fileName.replace(/[^ -~]/g, "_") }),
    // The bytes of an id never change, so a download can always be resumed.
    etag: `"${id}"`,
  });
}

/** Sends a stored file, or the range of it that was asked for. `ownHeaders` are left out of a refusal. */
export async function sendBytes(
  { files, quota }: Pick<Service, "files" | "quota">,
  file: FileRow,
  { method, headers }: Pick<FastifyRequest, "method" | "headers">,
  reply: FastifyReply,
  ownHeaders: Record<string, string>,
): Promise<FastifyReply> {
  const { size, mime } = file;
  const ranges = headers.range?.startsWith("bytes=") ? parseRange(size, headers.range, { combine: true }) : undefined;
  if (ranges === UNSATISFIABLE) {
    const error = `The range is outside this file's ${size} bytes.`;
    return reply.status(416).header("content-range", `bytes */${size}`).send({ error, code: "invalid_request" });
  }
  const range = Array.isArray(ranges) && ranges.length === 1 ? ranges[0] : undefined;
  if (method !== "HEAD") reply.request.share.reserve(memoryToSend(file, range?.start));
  const content = method === "HEAD" ? undefined : await files.read(file, range);
  if (content) quota.countWhileRead(file, content);
  if (range) reply.status(206).header("content-range", `bytes ${range.start}-${range.end}/${size}`);

  return reply
    .headers({
      "content-type": mime,
      "content-length": range ? range.end - range.start + 1 : size,
      "accept-ranges": "bytes",
      ...NOT_A_PAGE,
      ...ownHeaders,
    })
    .send(content);
}
