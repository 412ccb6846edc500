import type { ConvertOptions, Warning } from "@filewright/protocol";
import { warning } from "@filewright/protocol/catalogue";

/** For a CSV or TSV with text that a spreadsheet would run as a formula. */
export function formulaTextWarning(options: ConvertOptions): Warning {
  return warning(options.keep_formula_text ? "formula_like_text" : "formula_text_escaped");
}
