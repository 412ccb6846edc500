import { unescape as percentDecode } from "node:querystring";
import { Readable } from "node:stream";
import type { UploadReply } from "@filewright/protocol";
import { FORMATS, splitName } from "@filewright/protocol/catalogue";
import contentDisposition from "content-disposition";
import type { Response } from "undici";
import type { Caller } from "../jobs/caller.ts";
import { explain, httpError } from "../net/failures.ts";
import { checkUrl } from "../net/guard.ts";
import { guardedFetch } from "../net/guarded-fetch.ts";
import type { Service } from "../service.ts";

function statedName({ headers }: Response): string | undefined {
  try {
    return contentDisposition.parse(headers.get("content-disposition") ?? "").parameters.filename;
  } catch {
    // It is missing or malformed; the address still gives a name.
    return undefined;
  }
}

/** What the site calls the file, or the address's last segment. Text formats need an extension to be told apart. */
function nameOf(address: string, response: Response): string {
  const segments = [address, response.url].map((url) => percentDecode(new URL(url).pathname.split("/").at(-1) ?? ""));
  const names = [statedName(response) ?? "", ...segments].filter(Boolean);
  const type = response.headers.get("content-type")?.split(";")[0]?.trim().toLowerCase();
  const extension = FORMATS.find(({ mime }) => mime === type)?.extensions[0];
  const [plain = "file"] = names;
  return names.find((name) => splitName(name).extension) ?? (extension ? `${plain}.${extension}` : plain);
}

async function* bodyOf(response: Response, host: string): AsyncGenerator<Uint8Array> {
  try {
    yield* response.body ?? [];
  } catch (error) {
    throw explain(host, error);
  }
}

/** Streams the file at a user's address into an upload. */
export async function importUrl(
  { settings, uploads }: Service,
  address: string,
  caller: Caller,
  signal: AbortSignal,
): Promise<UploadReply> {
  const done = new AbortController();
  try {
    const response = await guardedFetch(address, settings, {
      signal: AbortSignal.any([signal, done.signal]),
    });
    const { hostname } = new URL(response.url);
    if (!response.ok) throw httpError(hostname, response.status);
    await uploads.checkRoom(caller, Number(response.headers.get("content-length")));
    return await uploads.receive(
      Readable.from(bodyOf(response, hostname)),
      nameOf(checkUrl(address, settings).href, response),
      caller,
      signal,
    );
  } finally {
    done.abort();
  }
}
