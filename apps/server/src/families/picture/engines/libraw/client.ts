import type { Header } from "@filewright/protocol/rules/picture/facts";
import type { Needs } from "../../../../platform/sandbox/needs.ts";
import type { Workspace } from "../../../../platform/sandbox/workspace.ts";

export const LIBRAW_NEEDS: Needs = { programs: ["dcraw_emu", "raw-identify"], apt: ["libraw-bin"], brew: ["libraw"] };

export async function describeRaw(workspace: Workspace, path: string): Promise<Header> {
  const { stdout } = await workspace.run(["raw-identify", "-v", path]);
  const [, width, height] = /^Output size:\s*(\d+) x\s*(\d+)/m.exec(stdout) ?? [];
  return { width: Number(width), height: Number(height), frames: 1, transparent: false, colours: "full", deep: true };
}
