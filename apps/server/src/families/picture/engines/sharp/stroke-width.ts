import { LONGEST_SIDE, strokeWidthIn } from "@filewright/protocol/rules/picture/stroke-width";
import { open } from "./open.ts";

export async function strokeWidth(path: string): Promise<number | null> {
  const { data, info } = await open(path, { autoOrient: true })
    .resize(LONGEST_SIDE, LONGEST_SIDE, { fit: "inside", withoutEnlargement: true })
    .flatten({ background: "#ffffff" })
    .toColourspace("b-w")
    .raw()
    .toBuffer({ resolveWithObject: true });
  return strokeWidthIn(data, info);
}
