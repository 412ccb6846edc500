import { passwordRequired } from "@filewright/protocol/rules/errors";
import { refuseUnlessPdf, refuseUnlessPdfPages } from "@filewright/protocol/rules/pdf/inputs";
import type { KnownFile } from "../../families/family.ts";
import { type Input, known } from "../tool.ts";

export const checkIsPdf = (input: Input): void => refuseUnlessPdf(known(input).facts);

export const checkHasPdfPages = (input: Input): void => refuseUnlessPdfPages(known(input).facts);

/** Refuses a protected file without a password. Whether it is the right one shows when the job runs. */
export function admitted(input: Input | undefined, password: string | undefined): KnownFile {
  const file = known(input);
  if (file.facts.locked && !password) throw passwordRequired();
  return file;
}
