import { useFilewright, useLoaded } from "@filewright/react-widgets";
import type { Config } from "@filewright/sdk";

/** This installation's own values. Undefined while prerendering, and until they arrive. */
export function useConfig(): Config | undefined {
  return useLoaded(useFilewright().client.config).data;
}
