import contentDisposition from "content-disposition";
import type { FastifyReply, FastifyRequest } from "fastify";
import parseRange from "range-parser";
import { goneFile } from "../errors.ts";
import type { FileStore } from "../files/file-store.ts";

const UNSATISFIABLE = -1;

/** Sends a result as an attachment that no browser will run as a page of this origin. */
export async function sendFile(
  files: FileStore,
  id: string,
  { method, headers }: Pick<FastifyRequest, "method" | "headers">,
  reply: FastifyReply,
): Promise<FastifyReply> {
  const { kind, name, size, mime } = await files.get(id);
  // Uploads are not served back, or the server would be a host for any file.
  if (kind === "upload") throw goneFile();

  const ranges = headers.range?.startsWith("bytes=") ? parseRange(size, headers.range, { combine: true }) : undefined;
  if (ranges === UNSATISFIABLE) {
    const error = `The range is outside this file's ${size} bytes.`;
    return reply.status(416).header("content-range", `bytes */${size}`).send({ error, code: "invalid_request" });
  }
  const range = Array.isArray(ranges) && ranges.length === 1 ? ranges[0] : undefined;
  const content = method === "HEAD" ? undefined : await files.storage.read(id, range);
  if (range) reply.status(206).header("content-range", `bytes ${range.start}-${range.end}/${size}`);

  const fileName = name.slice(name.lastIndexOf("/") + 1);
  return reply
    .headers({
      "content-type": mime,
      "content-length": range ? range.end - range.start + 1 : size,
      "content-disposition": contentDisposition(fileName, { fallback: fileName.replace(/[^ -~]/g, "_") }),
      "content-security-policy": "sandbox; default-src 'none'",
      "accept-ranges": "bytes",
      // The bytes of an id never change, so a download can always be resumed.
      etag: `"${id}"`,
    })
    .send(content);
}
