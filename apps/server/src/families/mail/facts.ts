import type { CommonFacts } from "../common-facts.ts";

export interface MailFacts extends CommonFacts {
  family: "mail";
  /** The files that it carries, inline pictures included. */
  attachments: number;
}
