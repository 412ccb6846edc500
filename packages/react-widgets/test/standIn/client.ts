import { createClient, type FilewrightClient } from "@filewright/sdk";
import { standInPreview } from "./preview.ts";
import { createStandIn } from "./server.ts";

/** A client with no server behind it. Its results are made up, so it saves none. */
export function standInClient({ fetch, nameOf } = createStandIn()): FilewrightClient {
  // An address of its own keeps one story from restoring the jobs of another.
  const baseUrl = `${location.origin}/stand-in-${Math.random().toString(36).slice(2)}`;
  return {
    ...createClient({ baseUrl, fetch }),
    saveAll: async () => {},
    preview: async (id, options) => standInPreview(nameOf?.(id), options),
  };
}
