import type { CommonFacts } from "../common-facts.ts";

export interface PdfFacts extends CommonFacts {
  family: "pdf";
}
