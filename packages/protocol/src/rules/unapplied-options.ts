import { fieldParams, withVisitorText } from "../options/field.ts";
import type { ConvertOptionName, ConvertOptions } from "../tools/convert.ts";
import { ServiceError } from "./errors.ts";

/** These options select a part of the file. Ignoring one would deliver content that the user wanted to leave out. */
const SELECTING_OPTIONS: ConvertOptionName[] = ["pages", "crop", "trim_start", "trim_end"];

/** The given options that a conversion does not honour. Throws if one of them selects a part of the file. */
export function unappliedOptions(options: ConvertOptions, honoured: ConvertOptionName[]): ConvertOptionName[] {
  const given = Object.keys(options) as ConvertOptionName[];
  const unapplied = given.filter((name) => name !== "password" && !honoured.includes(name));
  const option = SELECTING_OPTIONS.find((name) => options[name] && unapplied.includes(name));
  if (!option) return unapplied;
  const message = `The option “${option}” cannot apply to this conversion, so the result would hold the whole file. Remove it, or choose another format.`;
  const text =
    "“{option}” cannot apply to this conversion, so the result would hold the whole file. Empty it, or choose another format.";
  throw new ServiceError(
    "invalid_request",
    message,
    withVisitorText(text, { ...fieldParams("convert", option), reason: "unapplied" }),
  );
}
