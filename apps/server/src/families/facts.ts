import type { ArchiveFacts } from "@filewright/protocol/rules/archive/facts";
import type { MediaFacts } from "@filewright/protocol/rules/media/facts";
import type { PdfFacts } from "@filewright/protocol/rules/pdf/facts";
import type { PictureFacts } from "@filewright/protocol/rules/picture/facts";
import type { DataFacts } from "./data/facts.ts";
import type { DocumentFacts } from "./document/facts.ts";
import type { FontFacts } from "./font/facts.ts";
import type { MailFacts } from "./mail/facts.ts";
import type { SubtitleFacts } from "./subtitle/facts.ts";

export type Facts =
  | ArchiveFacts
  | DataFacts
  | DocumentFacts
  | FontFacts
  | MailFacts
  | MediaFacts
  | PdfFacts
  | PictureFacts
  | SubtitleFacts;

/** A file whose format is known. */
export interface KnownFile<Own extends Facts = Facts> {
  /** What the user calls it. Never a path, and never an argument to a program. */
  name: string;
  size: number;
  facts: Own;
}

/** A known file inside a workspace. It may share its bytes with the stored upload, so it is only read. */
export interface StagedFile<Own extends Facts = Facts> extends KnownFile<Own> {
  /** Plain ASCII, with the format's usual extension. */
  path: string;
}

/** Narrows facts where a route's or a tool's formats already settle the family. */
export function factsOf<Name extends Facts["family"]>(family: Name, file: KnownFile): Extract<Facts, { family: Name }> {
  if (file.facts.family !== family) throw new Error(`Expected a ${family} file, but it is ${file.facts.format}.`);
  return file.facts as Extract<Facts, { family: Name }>;
}
