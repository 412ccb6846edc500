import { MAIL_FORMATS } from "@filewright/protocol/catalogue";
import { ServiceError } from "../../errors.ts";
import { ensure, type Family } from "../family.ts";
import { MAIL_NEEDS, readMail } from "./engines/mail/client.ts";
import type { MailFacts } from "./facts.ts";
import { recogniseMail } from "./recognise.ts";

/** A mail is read in memory. Mail servers accept far less. */
const MAX_MEGABYTES = 200;

export const mailFamily: Family<MailFacts> = {
  id: "mail",
  formats: MAIL_FORMATS,
  needs: MAIL_NEEDS,

  recognise: recogniseMail,

  async inspect({ path, size, format: { id: format }, isResult }, workspace) {
    if (size > MAX_MEGABYTES * 2 ** 20 && !isResult) {
      const message = `A mail may have up to ${MAX_MEGABYTES} MB. Save this one without its largest attachments.`;
      throw new ServiceError("limit_exceeded", message);
    }
    const { names } = await readMail(workspace, path, { task: "inspect", format });
    return { family: "mail", format, attachments: names.length };
  },

  losses: () => [],

  verify({ source: { facts: before }, results }) {
    for (const { facts: after } of results) {
      if (before.family !== "mail" || after.family !== "mail") continue;
      ensure(after.attachments === before.attachments, "some of its attachments are missing");
    }
  },
};
