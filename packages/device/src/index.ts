import type { Backend, DeviceHost } from "@filewright/sdk";
import { createAutoBackend } from "./auto/backend.ts";
import { createDeviceBackend } from "./page/backend.ts";

/** The SDK calls this. Give it the module: `createClient({ where, device: () => import("@filewright/device") })`. */
export function createBackend(host: DeviceHost): Backend {
  const device = createDeviceBackend(host);
  return host.server ? createAutoBackend(host, device, host.server) : device;
}
