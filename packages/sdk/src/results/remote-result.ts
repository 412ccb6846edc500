import type { JobOutput } from "@filewright/protocol";
import { FilewrightError } from "../errors.ts";
import type { Http } from "../http/http.ts";
import type { Platform } from "../platform.ts";
import type { Abortable } from "../waiting.ts";
import type { ResultFile } from "./result-file.ts";
import { baseName } from "./save-link.ts";

export function downloadFailure(cause: unknown, signal?: AbortSignal): never {
  signal?.throwIfAborted();
  const { status } = cause as Partial<FilewrightError>;
  throw new FilewrightError("download_failed", "Error downloading file. Please try again.", { cause, status });
}

export const downloadPath = (id: string): string => `download/${encodeURIComponent(id)}`;

/** A result that is read from a server's download route. */
export function createRemoteResult(
  http: Http,
  platform: Platform,
  { file: id, name, size, variant, modified, mode }: JobOutput,
  saveInBrowser: (result: ResultFile, options: Abortable) => Promise<void>,
): ResultFile {
  const path = downloadPath(id);
  const read = <Body>(take: (response: Response) => Body | Promise<Body>, signal?: AbortSignal): Promise<Body> =>
    http
      .request(path, { signal })
      .then(take)
      .catch((cause) => downloadFailure(cause, signal));

  const result: ResultFile = {
    id,
    name,
    size,
    ...(variant && { variant }),
    ...(modified && { modified }),
    ...(mode && { mode }),
    url: http.url(path),
    async file({ signal } = {}): Promise<File> {
      const blob = await read((response) => response.blob(), signal);
      return new File([blob], baseName(name), { type: blob.type });
    },
    stream: ({ signal } = {}) => read((response) => response.body ?? new Blob().stream(), signal),
    save: (destination, options = {}) =>
      platform.save?.(result, destination, options) ?? saveInBrowser(result, options),
  };
  return result;
}
