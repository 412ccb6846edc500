import { type Format, formatsOf } from "./format.ts";

export const MAIL_FORMATS: Format[] = formatsOf("mail", {
  eml: ["E-mail message", "message/rfc822", { extensions: ["eml", "emlx"] }],
  msg: ["Outlook message", "application/vnd.ms-outlook", { textFallback: "txt" }],
  tnef: ["Outlook's winmail.dat", "application/vnd.ms-tnef", { signatures: ['x\x9f>"'] }],
});
