import type { Header } from "@filewright/protocol/rules/picture/facts";
import { animationOf } from "@filewright/protocol/rules/picture/frame-times";
import type { Needs } from "../../../../platform/sandbox/needs.ts";
import type { Workspace } from "../../../../platform/sandbox/workspace.ts";

export const LIBJXL_NEEDS: Needs = { programs: ["cjxl", "djxl", "jxlinfo"], apt: ["libjxl-tools"], brew: ["jpeg-xl"] };

export async function describeJpegXl(workspace: Workspace, path: string): Promise<Header> {
  const { stdout } = await workspace.run(["jxlinfo", "-v", path]);
  const [, width, height, bits, channels = ""] = /^JPEG XL \w+, (\d+)x(\d+), .*?(\d+)-bit (.*)$/m.exec(stdout) ?? [];
  const delays = [...stdout.matchAll(/^frame:.*duration: ([\d.]+) ms/gim)].map(([, delay]) => Number(delay));
  const isRotated = /^orientation: [5-8]/im.test(stdout);
  return {
    width: Number(isRotated ? height : width),
    height: Number(isRotated ? width : height),
    ...animationOf(delays),
    transparent: channels.includes("Alpha"),
    colours: channels.includes("Grayscale") ? "grey" : "full",
    deep: Number(bits) > 8,
  };
}
