import { warning } from "@filewright/protocol/catalogue";
import type { Step } from "../../engine.ts";

const MAX_REPORTED_COLUMNS = 10;

/** A column that stayed text, and one of its cells that can be read in two ways. */
export interface Ambiguity {
  column: string;
  example: string;
}

export function warnOfAmbiguousColumns(workspace: Step["workspace"], ambiguous: Ambiguity[] = []): void {
  const [first] = ambiguous;
  if (!first) return;
  const names = [...new Set(ambiguous.map(({ column }) => column))];
  const columns = names.slice(0, MAX_REPORTED_COLUMNS).join(", ") + (names.length > MAX_REPORTED_COLUMNS ? ", …" : "");
  workspace.warn(warning("columns_ambiguous", { columns, example: first.example }));
}
