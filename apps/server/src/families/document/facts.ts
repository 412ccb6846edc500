import type { CommonFacts } from "../common-facts.ts";

export interface DocumentFacts extends CommonFacts {
  family: "document";
}
