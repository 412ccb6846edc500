import type { UploadReply } from "@filewright/protocol";
import type { Http } from "./http/http.ts";
import type { Abortable, Content, ResultFile, UploadOptions } from "./types.ts";

/** What browsers and Node do differently. */
export interface Platform {
  upload(http: Http, content: Content, name: string, options: UploadOptions): Promise<UploadReply>;
  /** Default: the browser's own download. */
  save?(result: ResultFile, destination: string | undefined, options: Abortable): Promise<void>;
}
