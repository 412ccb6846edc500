import type { CommonFacts } from "@filewright/protocol/rules/common-facts";
import { ensure, ServiceError } from "@filewright/protocol/rules/errors";
import { fileTypeFromBlob } from "file-type/core";
import type { Family, Sample } from "./family.ts";

export async function takeSample(content: Blob, extension: string): Promise<Sample> {
  // A browser's Latin-1 decoder is really Windows-1252, which would change some bytes.
  const start = String.fromCharCode(...new Uint8Array(await content.slice(0, 4096).arrayBuffer()));
  // The library throws on a cut-off container; a family can still recognise it by its first bytes.
  return { start, extension, magic: await fileTypeFromBlob(content).catch(() => undefined) };
}

/** Reopens a result as if it had been added, and fails unless it is a valid file of `format`. */
export async function examineResult<Facts extends CommonFacts>(
  family: Pick<Family<Facts>, "recognise" | "inspect">,
  content: Blob,
  format: string,
  password?: string,
): Promise<Facts> {
  const label = format.toUpperCase();
  ensure(content.size > 0, "it came out empty");
  const detected = family.recognise(await takeSample(content, format));
  ensure(detected, `it is not a real ${label} file`);
  const facts = await family.inspect(content, detected, password).catch((error: unknown) => {
    ensure(!(error instanceof ServiceError), "it could not be opened again");
    throw error;
  });
  ensure(facts.format === format, `it came out as ${facts.format.toUpperCase()}, not ${label}`);
  return facts;
}
