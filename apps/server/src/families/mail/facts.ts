import type { CommonFacts } from "@filewright/protocol/rules/common-facts";

export interface MailFacts extends CommonFacts {
  family: "mail";
  /** The files that it carries, inline pictures included. */
  attachments: number;
}
