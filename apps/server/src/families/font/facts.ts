import type { CommonFacts } from "../common-facts.ts";

export interface FontFacts extends CommonFacts {
  family: "font";
}
