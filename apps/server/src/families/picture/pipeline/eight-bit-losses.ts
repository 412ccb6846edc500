import type { Warning } from "@filewright/protocol";
import { warning } from "@filewright/protocol/catalogue";
import type { Facts } from "../../facts.ts";

/** For a decoder that outputs 8 bits a channel, even if the target supports more. */
export function eightBitLosses(facts: Facts): Warning[] {
  return facts.family === "picture" && facts.deep && !facts.hdr ? [warning("depth_reduced")] : [];
}
