import { splitName } from "../../catalogue.ts";
import { ServiceError } from "../errors.ts";
import { selectPages } from "../page-range.ts";
import type { PdfFacts } from "./facts.ts";
import { refuseUnlessPdfPages } from "./inputs.ts";

export interface Selection {
  /** The input's name, for its bookmark. */
  name: string;
  isAlone: boolean;
  range?: string;
  password?: string;
}

export function checkRangeCount(ranges: unknown[] | undefined, fileCount: number): void {
  if ((ranges?.length ?? 0) <= fileCount) return;
  throw new ServiceError("invalid_request", "There are more page ranges than files. Give at most one for each file.");
}

/** The pages that a PDF gives to a merge, from 1, and the title of the bookmark that leads to them. */
export function mergedPart(facts: PdfFacts, { name, isAlone, range }: Selection): { pages: number[]; title?: string } {
  refuseUnlessPdfPages(facts);
  return { pages: selectPages(range, facts.pages ?? 1), title: isAlone ? undefined : splitName(name).stem };
}
