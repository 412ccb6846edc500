import type { DeviceHost, DeviceHostServer } from "@filewright/sdk";
import type { DeviceBackend } from "../page/backend.ts";
import type { Copies } from "./copies.ts";
import type { ServerInfo } from "./server-info.ts";
import type { LineMeter } from "./speed.ts";

/** What the parts of `auto` share. */
export interface Context {
  host: DeviceHost;
  device: DeviceBackend;
  server: DeviceHostServer;
  info: ServerInfo;
  copies: Copies;
  meter: LineMeter;
}
