import type { TargetsReply, UploadReply } from "@filewright/protocol";
import { findFormat } from "@filewright/protocol/catalogue";
import type { CommonFacts } from "@filewright/protocol/rules/common-facts";
import type { ServiceError } from "@filewright/protocol/rules/errors";
import { familyOf } from "../families/index.ts";

export type Forecast = Pick<UploadReply, "losses" | "target_refusals">;

/** What a server would say of this file for these targets, by the rules that the two share. */
export async function forecast(facts: CommonFacts, targets: TargetsReply["targets"]): Promise<Forecast> {
  const conversions = familyOf(facts.format)?.conversions;
  const result: Forecast = { losses: {}, target_refusals: {} };
  for (const { id, losses, steps } of targets) {
    const target = findFormat(id);
    // A family may fail for a target that it never makes itself. The server then decides, when the job starts.
    const asking = async (): Promise<ServiceError | undefined> => target && conversions?.refusal?.(facts, target);
    const refusal = (await asking().catch(() => undefined))?.toReply();
    if (refusal && refusal.params?.reason !== "device") {
      result.target_refusals[id] = refusal;
      continue;
    }
    const formats = steps.flatMap((step) => findFormat(step) ?? []);
    const own = formats.flatMap((format) => conversions?.losses(facts, format, {}) ?? []).map(({ code }) => code);
    if (own.length + losses.length > 0) result.losses[id] = [...new Set([...own, ...losses])];
  }
  return result;
}
