import type { Warning } from "@filewright/protocol";
import { fieldParams, warning } from "@filewright/protocol/catalogue";

/** For delimited text or records that lack a sheet's hidden rows or columns. */
export function hiddenCellsWarning(): Warning {
  return warning("hidden_cells_lost", fieldParams("convert", "keep_hidden_cells"));
}
