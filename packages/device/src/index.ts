import type { Backend, DeviceHost } from "@filewright/sdk";
import { createDeviceBackend } from "./page/backend.ts";

/** The SDK calls this. Give it the module: `createClient({ where, device: () => import("@filewright/device") })`. */
export function createBackend(host: DeviceHost): Backend {
  return createDeviceBackend(host);
}
