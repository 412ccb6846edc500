import type { ErrorReply, FormatsReply, UploadReply } from "@filewright/protocol";
import { errorFromReply, type FilewrightError } from "../../errors.ts";
import type { Http } from "../../http/http.ts";
import type { Platform } from "../../platform.ts";
import { toResultFile } from "../../results/local-result.ts";
import type { ResultFile } from "../../results/result-file.ts";
import { type OptionValues, toWireOptions } from "../../tool-options.ts";
import type { Upload } from "../../uploads/upload.ts";
import { memoize, randomId } from "../../waiting.ts";
import { formatsFromReply, uploadFromReply } from "../server/backend.ts";

/**
 * Not stable. What the SDK lends to `@filewright/device`. That package can be loaded by its URL, so it cannot import
 * the page's copy of the SDK.
 */
export interface DeviceHost {
  toUpload(reply: UploadReply): Upload;
  toFormats(reply: FormatsReply): FormatsReply;
  toError(reply: Partial<ErrorReply>): FilewrightError;
  toResult(file: File): ResultFile;
  toWireOptions(options: OptionValues): OptionValues;
  memoize<Value>(load: () => Promise<Value>): () => Promise<Value>;
  randomId(): string;
}

export function createDeviceHost(http: Http, platform: Platform): DeviceHost {
  return {
    toUpload: (reply) => uploadFromReply(http, reply),
    toFormats: formatsFromReply,
    toError: errorFromReply,
    toResult: (file) => toResultFile(platform, file),
    toWireOptions,
    memoize,
    randomId,
  };
}
