import type { ErrorReply } from "@filewright/protocol";
import { findFormat, formatOf, hasSignature, splitName } from "@filewright/protocol/catalogue";
import type { CommonFacts } from "@filewright/protocol/rules/common-facts";
import { passwordRequired, ServiceError, unknownContent, wrongPassword } from "@filewright/protocol/rules/errors";
import { needsServer } from "../errors.ts";
import type { KnownFile } from "./family.ts";
import { FAMILIES, familyOf } from "./index.ts";
import { takeSample } from "./sample.ts";

/** A file's facts, or the reason why it cannot be converted here. */
export type Findings = {
  mime: string;
  format: string | null;
  /** Its bytes are a ZIP's, as those of a DOCX are. */
  isZip: boolean;
} & ({ facts: CommonFacts; problem?: undefined } | { facts?: undefined; problem: ErrorReply });

async function inspect(content: Blob, format: string | undefined, extension: string): Promise<CommonFacts> {
  const family = format && familyOf(format);
  if (family) return family.inspect(content, format);
  const claimed = format ?? findFormat(extension)?.id;
  // Only a server recognises formats that have no signature, so such a file is not damaged.
  if (content.size === 0 || (claimed && familyOf(claimed))) throw unknownContent({ size: content.size, extension });
  throw needsServer(claimed ? `Reading ${claimed.toUpperCase()} files` : "Reading this file's format");
}

/** Detects a file's format by its content, and inspects it. */
export async function examine(content: Blob, name: string): Promise<Findings> {
  const sample = await takeSample(content, splitName(name).extension);
  const { magic, start, extension } = sample;
  const format = FAMILIES.map((family) => family.recognise(sample)).find(Boolean) ?? findFormat(magic?.ext ?? "")?.id;
  const isZip = hasSignature(formatOf("zip"), start);
  try {
    const facts = await inspect(content, format, extension);
    return { mime: formatOf(facts.format).mime, format: facts.format, isZip, facts };
  } catch (error) {
    if (!(error instanceof ServiceError)) throw error;
    const mime = format ? formatOf(format).mime : (magic?.mime ?? "application/octet-stream");
    return { mime, format: format ?? null, isZip, problem: error.toReply() };
  }
}

/** Inspects a protected file again, with its password. Any other file is returned as it is. */
export async function unlock(file: KnownFile, password?: string): Promise<KnownFile> {
  if (!file.facts.locked) return file;
  if (!password) throw passwordRequired();
  const facts = await familyOf(file.facts.format)?.inspect(file.content, file.facts.format, password);
  if (!facts || facts.locked) throw wrongPassword();
  return { ...file, facts };
}
