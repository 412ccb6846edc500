import type { ConvertOptionName, ConvertOptions } from "@filewright/protocol";
import { CONVERT_OPTIONS } from "@filewright/protocol/catalogue";
import { unappliedOptions } from "@filewright/protocol/rules/unapplied-options";
import { optionsOf, type PlannedStep } from "./planner.ts";

export function refuseUnappliedOptions(plan: PlannedStep[], options: ConvertOptions): void {
  unappliedOptions(options, optionsOf(plan));
}

/** Gives each option to one step, so that a page range or a resize is never applied twice. */
export function assignOptions(plan: PlannedStep[], options: ConvertOptions): ConvertOptions[] {
  const stepFor = (name: ConvertOptionName): number => {
    const honours = plan.map(({ route }) => route.options?.includes(name) ?? false);
    return "input" in CONVERT_OPTIONS[name] ? honours.indexOf(true) : honours.lastIndexOf(true);
  };
  return plan.map((_, index) =>
    Object.fromEntries(Object.entries(options).filter(([name]) => stepFor(name as ConvertOptionName) === index)),
  );
}
