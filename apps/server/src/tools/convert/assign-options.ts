import type { ConvertOptionName, ConvertOptions } from "@filewright/protocol";
import { CONVERT_OPTIONS, fieldParams, withVisitorText } from "@filewright/protocol/catalogue";
import { ServiceError } from "../../errors.ts";
import { optionsOf, type PlannedStep } from "./planner.ts";

/** These options select a part of the file. Ignoring one would deliver content that the user wanted to leave out. */
const SELECTING_OPTIONS: ConvertOptionName[] = ["pages", "crop", "trim_start", "trim_end"];

export function refuseUnappliedOptions(plan: PlannedStep[], options: ConvertOptions): void {
  const option = SELECTING_OPTIONS.find((name) => options[name] && !optionsOf(plan).includes(name));
  if (!option) return;
  const message = `The option “${option}” cannot apply to this conversion, so the result would hold the whole file. Remove it, or choose another format.`;
  const text =
    "“{option}” cannot apply to this conversion, so the result would hold the whole file. Empty it, or choose another format.";
  throw new ServiceError(
    "invalid_request",
    message,
    withVisitorText(text, { ...fieldParams("convert", option), reason: "unapplied" }),
  );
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
