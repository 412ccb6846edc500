import type { ErrorReply, FormatsReply, UploadReply } from "@filewright/protocol";
import { camelCase } from "@filewright/protocol";
import type { DeviceModule } from "../../client-options.ts";
import { errorFromReply, FilewrightError } from "../../errors.ts";
import type { Http } from "../../http/http.ts";
import type { Platform } from "../../platform.ts";
import { toResultFile } from "../../results/local-result.ts";
import type { ResultFile } from "../../results/result-file.ts";
import { type OptionValues, toWireOptions } from "../../tool-options.ts";
import type { Upload } from "../../uploads/upload.ts";
import { memoize, randomId } from "../../waiting.ts";
import { chosenWhere, type Where } from "../../where.ts";
import type { Backend } from "../backend.ts";
import { formatsFromReply, uploadFromReply } from "../server/backend.ts";
import { withConsent } from "./consent.ts";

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
  camelCase(name: string): string;
  memoize<Value>(load: () => Promise<Value>): () => Promise<Value>;
  randomId(): string;
  /** Only for `where: "auto"`. */
  server?: DeviceHostServer;
}

/** Not stable. The server, as `@filewright/device` sees it. */
export interface DeviceHostServer extends Backend {
  /** `path` follows `/api/`. */
  get<Reply>(path: string): Promise<Reply>;
  post(path: string, json: object): Promise<unknown>;
  /** The key or token that a request would carry now. */
  credential(): Promise<string | undefined>;
  chosenWhere(): Where;
}

function lendServer(http: Http, server: Backend): DeviceHostServer {
  return {
    ...withConsent(server),
    get: (path) => http.json(path, { retry: "never" }),
    post: (path, json) => http.request(path, { method: "post", json, retry: "never", keepalive: true }),
    credential: async () => (await http.credentials()).authorization?.replace("Bearer ", ""),
    chosenWhere,
  };
}

function importFrom({ baseUrl }: Http): Promise<DeviceModule> {
  const url = new URL(`${baseUrl}/embed/device/index.js`, location.href).href;
  return import(/* @vite-ignore */ /* webpackIgnore: true */ url);
}

/** Loads `@filewright/device`, and makes its backend. */
export async function loadBackend(where: Where, http: Http, platform: Platform, server: Backend): Promise<Backend> {
  const host: DeviceHost = {
    toUpload: (reply) => uploadFromReply(http, reply),
    toFormats: formatsFromReply,
    toError: errorFromReply,
    toResult: (file) => toResultFile(platform, file),
    toWireOptions,
    camelCase,
    memoize,
    randomId,
    server: where === "auto" ? lendServer(http, server) : undefined,
  };
  try {
    if (typeof Worker !== "function") throw new Error("There are no Workers here.");
    const device = await (http.options.device?.() ?? importFrom(http));
    // The options cannot name `DeviceHost`, which names them.
    return device.createBackend(host as never) as Backend;
  } catch (cause) {
    const message = "The code for converting on this device did not load. Reload the page and try again.";
    throw new FilewrightError("conversion_failed", message, { params: { reason: "device" }, cause });
  }
}
