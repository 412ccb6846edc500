import type { FilewrightClient, Stats } from "@filewright/sdk";
import { useCallback } from "react";
import { useFilewright } from "../provider/useFilewright.ts";
import { type Loaded, useLoaded } from "./useLoaded.ts";

const pending = new WeakMap<FilewrightClient, Promise<Stats>>();

/** Widgets that mount together share one request. */
function loadStats(client: FilewrightClient): Promise<Stats> {
  const request = pending.get(client) ?? client.stats().finally(() => pending.delete(client));
  pending.set(client, request);
  return request;
}

/** How much the server has converted, fetched once on load. */
export function useStats(): Loaded<Stats> {
  const { client } = useFilewright("useStats()");
  return useLoaded(useCallback(() => loadStats(client), [client]));
}
