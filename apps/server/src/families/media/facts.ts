import type { CommonFacts } from "../common-facts.ts";

export interface MediaFacts extends CommonFacts {
  family: "media";
}
