import type { JobTimings, Warning } from "@filewright/protocol";
import type { Upload } from "../uploads/upload.ts";
import type { Abortable } from "../waiting.ts";

export interface ResultFile {
  /** The server's id for the file. For a result that is kept in the page, the SDK makes one. */
  id: string;
  /** For an extracted file, its path inside the archive. */
  name: string;
  /** In bytes. 0 if the backend does not report it, as with the basic protocol. */
  size: number;
  /** Its name in the option `variants` of `prepare`. */
  variant?: string;
  /** When a file that the server extracted was last changed, as an ISO 8601 time. */
  modified?: string;
  /** The Unix permissions of a file that the server extracted, such as `755`. */
  mode?: string;
  /** Works without credentials until the result expires. For a result that is kept in the page, it is a `blob:` URL. */
  url: string;
  /**
   * A small JPEG, for an `<img>`. It needs no credentials. The reply is empty if the result has no look, as with a ZIP.
   * Undefined if the backend makes no previews.
   */
  previewUrl?: string;
  /** For a file on the device, which has no `previewUrl`: draws its thumbnail. The URL works until the signal aborts. */
  loadThumbnail?(signal?: AbortSignal): Promise<string | null>;
  /** Asks what the result is, and which tools take it. The reply has the result's own id. Only for a result on a server. */
  describe?(options?: Abortable): Promise<Upload>;
  /** Has the server copy the result as a new upload, which stays when the job is deleted. Only for a result on a server. */
  copy?(options?: Abortable): Promise<Upload>;
  /** Reads the whole result into memory. */
  file(options?: Abortable): Promise<File>;
  stream(options?: Abortable): Promise<ReadableStream<Uint8Array>>;
  /**
   * Checks the link, then writes straight to disk. A browser downloads it. Node writes to `destination`, a file or a
   * folder (the working directory by default); a file of that name in a folder is not replaced.
   */
  save(destination?: string, options?: Abortable): Promise<void>;
}

export interface Result {
  /** Different for each result. If the backend has no jobs, the SDK makes the id, and `client.jobs` does not know it. */
  jobId: string;
  files: ResultFile[];
  warnings: Warning[];
  timings?: JobTimings;
}
