import type { Config } from "@filewright/sdk";
import { createContext, use } from "react";

export const ConfigContext = createContext<Config | undefined>(undefined);

/** This installation's own values. Undefined while prerendering, and until they arrive. */
export function useConfig(): Config | undefined {
  return use(ConfigContext);
}
