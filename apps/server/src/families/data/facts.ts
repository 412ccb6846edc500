import type { CommonFacts } from "@filewright/protocol/rules/common-facts";

export interface DataFacts extends CommonFacts {
  family: "data";
}
