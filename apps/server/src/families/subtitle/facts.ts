import type { CommonFacts } from "../common-facts.ts";

export interface SubtitleFacts extends CommonFacts {
  family: "subtitle";
}
