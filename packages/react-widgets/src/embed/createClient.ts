import { type ClientOptions, createClient as createSdkClient, type FilewrightClient } from "@filewright/sdk";

/** Not a literal in `new URL`, which a bundler would take for a file to copy. */
const DEVICE = "device/index.js";

/** The SDK's `createClient`. It loads the device's code from beside the embed, so that a static host is enough. */
export function createClient(options?: ClientOptions): FilewrightClient {
  return createSdkClient({ device: () => import(new URL(DEVICE, import.meta.url).href), ...options });
}
