import type { Facts } from "../facts.ts";
import type { Feature } from "./facts.ts";

export function holds(facts: Facts, feature: Feature): boolean {
  return facts.family === "document" && facts.has.includes(feature);
}
