import type { ConvertOptionName, ConvertOptions } from "@filewright/protocol";
import { findFormat } from "@filewright/protocol/catalogue";
import type { CommonFacts } from "@filewright/protocol/rules/common-facts";
import type { Goal } from "@filewright/protocol/rules/prepare/goal";
import { unappliedOptions } from "@filewright/protocol/rules/unapplied-options";
import { needsServer } from "../../errors.ts";
import type { KnownFile, Reporter } from "../../families/family.ts";
import { familyOf } from "../../families/index.ts";
import type { Page } from "../../families/picture/headers/index.ts";
import type { Workbench } from "../../families/picture/workbench.ts";

/** One input, unlocked. */
export interface Source extends KnownFile {
  /** Only if the file needs one. */
  password?: string;
  /** A picture's headers. The variants share them, and so its decoded pixels. */
  pages?: Page[];
}

export interface Work extends Reporter {
  workbench: Workbench;
}

/** The options that a conversion honours. A rule for pictures is no reason to warn about a document. */
export function applicable(
  facts: CommonFacts & { hasLocation?: boolean },
  { target, options }: Omit<Goal, "maxBytes">,
): ConvertOptions {
  if (target === "pdf" && options.pdfa) throw needsServer("Making PDF/A");
  if (options.keep_metadata && facts.hasLocation) throw needsServer("Keeping a recording's location");
  const format = findFormat(target);
  const honoured = (format && familyOf(facts.format)?.conversions?.options(facts.format, format)) ?? [];
  const skipped = unappliedOptions(options, honoured);
  return Object.fromEntries(Object.entries(options).filter(([name]) => !skipped.includes(name as ConvertOptionName)));
}

export const tooLargeHere = (format: string): Error =>
  needsServer(`Making this ${format.toUpperCase()} file small enough`);
