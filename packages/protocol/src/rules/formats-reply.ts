import { WARNINGS } from "../warnings/index.ts";
import type { FormatsReply } from "../wire.generated.ts";

/** The part of a list of formats that describes the warnings. */
export function lossLabels(): Pick<FormatsReply, "losses" | "notes"> {
  return {
    losses: Object.fromEntries(Object.entries(WARNINGS).map(([code, { label }]) => [code, label])),
    notes: Object.entries(WARNINGS).flatMap(([code, declared]) => ("level" in declared && declared.level ? code : [])),
  };
}
