import { useConfig } from "../components/useConfig.ts";
import { TOOLS, type Tool } from "./tools.ts";

/** The tools that are on here. All of them until the installation has answered. */
export function useTools(): Tool[] {
  const offered = useConfig()?.tools;
  return TOOLS.filter(({ tool }) => offered?.includes(tool) ?? true);
}
