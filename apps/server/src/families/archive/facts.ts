import type { CommonFacts } from "../common-facts.ts";

export interface ArchiveFacts extends CommonFacts {
  family: "archive";
}
