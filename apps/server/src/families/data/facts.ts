import type { CommonFacts } from "../common-facts.ts";

export interface DataFacts extends CommonFacts {
  family: "data";
}
