import type { JobOutput } from "@filewright/protocol";
import { FilewrightError } from "../errors.ts";
import type { Http } from "../http/http.ts";
import type { Platform } from "../platform.ts";
import type { Abortable, ResultFile } from "../types.ts";

export function downloadFailure(cause: unknown, signal?: AbortSignal): never {
  signal?.throwIfAborted();
  const { status } = cause as Partial<FilewrightError>;
  throw new FilewrightError("download_failed", "Error downloading file. Please try again.", { cause, status });
}

async function saveByLink(http: Http, result: ResultFile, options: Abortable): Promise<void> {
  const link = document.createElement("a");
  link.download = result.name.split("/").pop() ?? "";
  if (http.basic) {
    // Such a server need not send the file as an attachment, and a plain link would then leave the page.
    link.href = URL.createObjectURL(await result.file(options));
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  } else {
    await (await result.stream(options)).cancel();
    link.href = result.url;
  }
  link.click();
}

export function createResultFile(http: Http, platform: Platform, { file: id, name, size }: JobOutput): ResultFile {
  const path = `download/${encodeURIComponent(id)}`;
  const read = <Body>(take: (response: Response) => Body | Promise<Body>, signal?: AbortSignal): Promise<Body> =>
    http
      .request(path, { signal })
      .then(take)
      .catch((cause) => downloadFailure(cause, signal));

  const result: ResultFile = {
    id,
    name,
    size,
    url: http.url(path),
    async file({ signal } = {}): Promise<File> {
      const blob = await read((response) => response.blob(), signal);
      return new File([blob], name.split("/").pop() ?? name, { type: blob.type });
    },
    stream: ({ signal } = {}) => read((response) => response.body ?? new Blob().stream(), signal),
    save: (destination, options = {}) =>
      platform.save?.(result, destination, options) ?? saveByLink(http, result, options),
  };
  return result;
}
