import type { BundleRequest, ImportNameRequest, ImportRequest, UploadReply } from "@filewright/protocol";
import type { Http } from "../../http/http.ts";
import { isGone } from "../../http/is-gone.ts";
import type { Platform } from "../../platform.ts";
import { createRemoteResult, downloadFailure, downloadPath } from "../../results/remote-result.ts";
import type { ResultFile } from "../../results/result-file.ts";
import { saveLink } from "../../results/save-link.ts";
import type { StoredFile } from "../../uploads/source.ts";
import type { Upload } from "../../uploads/upload.ts";
import type { Abortable } from "../../waiting.ts";
import type { ResultRestorer, Runner } from "../backend.ts";
import { createServerJobs } from "./jobs.ts";

const uploadPath = (id: string): string => `upload/${encodeURIComponent(id)}`;

/** Returns the function that turns a job's output into a result. */
export function serverResults(
  http: Http,
  platform: Platform,
  toUpload: (reply: UploadReply) => Upload,
): ResultRestorer {
  /** A link cannot report a failure, so this requests the file first. */
  async function checkAndSave({ id, name, size, url }: ResultFile, { signal }: Abortable): Promise<void> {
    // It asks for one byte, because cancelling a longer response closes the connection.
    const headers = size ? { range: "bytes=0-0" } : undefined;
    const response = await http
      .request(downloadPath(id), { headers, signal })
      .catch((cause) => downloadFailure(cause, signal));
    // A proxy may ignore the range.
    if (response.status !== 206) await response.body?.cancel();
    saveLink(url, name);
  }
  return (output) =>
    Object.assign(createRemoteResult(http, platform, output, checkAndSave), {
      previewUrl: http.url(`${downloadPath(output.file)}/preview`),
      describe: async (options?: Abortable) => toUpload(await http.json(uploadPath(output.file), options)),
      copy: async (options?: Abortable) =>
        toUpload(await http.json(`${downloadPath(output.file)}/copy`, { ...options, method: "post" })),
    });
}

export function createServerRunner(http: Http, platform: Platform, toUpload: (reply: UploadReply) => Upload): Runner {
  const toResult = serverResults(http, platform, toUpload);
  const isResultGone = ({ id }: StoredFile): Promise<boolean> => isGone(http, downloadPath(id), "head");
  return {
    ...createServerJobs(http, toResult),
    isResultGone,
    isInputGone: (file) => ("targets" in file ? isGone(http, uploadPath(file.id), "get") : isResultGone(file)),
    download: (id, options) => toResult({ file: id, name: id, size: 0 }).file(options),
    async readRange({ id }, start, end, signal) {
      const response = await http.request(downloadPath(id), {
        headers: { range: `bytes=${start}-${end - 1}` },
        signal,
      });
      const blob = await response.blob();
      // A proxy may ignore the range.
      return response.status === 206 ? blob : blob.slice(start, end, blob.type);
    },
    async bundle(files, { name, signal } = {}) {
      const json: BundleRequest = { files: files.map(({ id }) => id), name };
      return toResult(await http.json("bundles", { method: "post", json, signal }));
    },
    preview: async (id, options) => (await import("./preview.ts")).openPreview(http, id, options),
    async deleteUpload(id) {
      await http.request(uploadPath(id), { method: "delete", keepalive: true });
    },
    async importUrl(url, signal) {
      const json: ImportRequest = { url: url.href };
      return toUpload(await http.json("import", { method: "post", json, signal }));
    },
    async nameFetchedFile(url, response, signal) {
      const json: ImportNameRequest = {
        url: url.href,
        final_url: response.url,
        content_type: response.headers.get("content-type") ?? "",
        // Across origins a script sees this header only if the host exposes it.
        content_disposition: response.headers.get("content-disposition") ?? (response.type === "cors" ? undefined : ""),
      };
      return (await http.json<{ name: string }>("import/name", { method: "post", json, signal })).name;
    },
  };
}
