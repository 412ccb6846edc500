import type { Http } from "../../http/http.ts";
import type { Platform } from "../../platform.ts";
import { memoize } from "../../waiting.ts";
import type { Backend } from "../backend.ts";

/** The backend of `@filewright/device`, which is loaded on first use. */
export function createLazyDeviceBackend(
  http: Http,
  platform: Platform,
  loadDevice: NonNullable<Http["options"]["device"]>,
): Backend {
  const load = memoize(async () => {
    const [{ createBackend }, { createDeviceHost }] = await Promise.all([loadDevice(), import("./host.ts")]);
    return createBackend(createDeviceHost(http, platform) as never) as Backend;
  });
  return {
    config: async () => (await load()).config(),
    formats: async (query) => (await load()).formats(query),
    upload: async (file, options) => (await load()).upload(file, options),
    loadRunner: async () => (await load()).loadRunner(),
  };
}
