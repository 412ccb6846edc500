import type { Http } from "../../http/http.ts";
import type { Platform } from "../../platform.ts";
import { ignore, memoize } from "../../waiting.ts";
import { chosenWhere, uploadDeclined, type Where } from "../../where.ts";
import type { Backend } from "../backend.ts";

/** The backend for `device` and `auto`. A page with `auto` loads its code with the first file. */
export function createLazyBackend(where: Where, http: Http, platform: Platform, server: Backend): Backend {
  const loadHost = async (): Promise<Backend> => (await import("./host.ts")).loadBackend(where, http, platform, server);
  if (where === "device") {
    const load = memoize(loadHost);
    return {
      config: async () => (await load()).config(),
      formats: async () => (await load()).formats(),
      upload: async (file, options) => (await load()).upload(file, options),
      loadRunner: async () => (await load()).loadRunner(),
    };
  }
  // A failure is kept, because the ids of one backend mean nothing to another.
  const load = memoize(() => loadHost().catch(ignore));
  return {
    ...server,
    formats: (query) =>
      server.formats(query).catch(async (unavailable) => {
        const backend = await load();
        if (backend) return { ...(await backend.formats()), unavailable };
        throw unavailable;
      }),
    async upload(file, options) {
      const backend = await load();
      if (backend) return backend.upload(file, options);
      if (chosenWhere() === "device") throw uploadDeclined();
      options.onPlace?.("server");
      return server.upload(file, options);
    },
    loadRunner: async () => ((await load()) ?? server).loadRunner(),
  };
}
