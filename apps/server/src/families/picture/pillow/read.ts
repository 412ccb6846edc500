import type { Warning } from "@filewright/protocol";
import { warning } from "@filewright/protocol/catalogue";
import type { Facts } from "../../facts.ts";
import { decoding } from "../decoding.ts";
import type { Sheet } from "../sharp/requests.ts";
import { chosenPages, keepsAnimation, type PictureStep } from "../step.ts";
import { callPillow } from "./index.ts";

/** The step's input, or what another program has made of it, as sheets for sharp. */
export function readWithPillow(
  step: PictureStep,
  { path, format }: { path: string; format: string } = { path: step.input.path, format: step.input.facts.format },
): Promise<Sheet[]> {
  const wanted = { pages: chosenPages(step), animated: keepsAnimation(step), metadata: !!step.options.keep_metadata };
  return decoding(step, async () => {
    const paths = await callPillow(step.workspace, { task: "decode", format, ...wanted }, [path]);
    return paths.map((sheet) => ({ path: sheet }));
  });
}

/** Pillow hands over 8 bits a channel, whatever the target could hold. */
export function eightBitLosses(facts: Facts): Warning[] {
  return facts.family === "picture" && facts.deep && !facts.hdr ? [warning("depth_reduced")] : [];
}
