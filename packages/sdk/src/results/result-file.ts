import type { JobOutput } from "@filewright/protocol";
import { FilewrightError } from "../errors.ts";
import type { Http } from "../http/http.ts";
import type { Platform } from "../platform.ts";
import type { ResultFile } from "../types.ts";

export function downloadFailure(cause: unknown, signal?: AbortSignal): never {
  signal?.throwIfAborted();
  const { status } = cause as Partial<FilewrightError>;
  throw new FilewrightError("download_failed", "Error downloading file. Please try again.", { cause, status });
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
    save: (destination, options = {}) => platform.save(http, result, destination, options),
  };
  return result;
}
