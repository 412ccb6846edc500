import type { CommonFacts } from "../common-facts.ts";

export interface PictureFacts extends CommonFacts {
  family: "picture";
}
