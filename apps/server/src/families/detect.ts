import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { findFormat, splitName } from "@filewright/protocol/catalogue";
import { fileTypeFromBuffer, fileTypeFromFile } from "file-type";
import type { Family, Sample } from "./family.ts";
import { FAMILIES, familyOf } from "./index.ts";

const HEAD_BYTES = 65_536;
/** The library walks a ZIP in several small reads for each entry, which is far quicker in memory. */
const READ_WHOLE_BYTES = 2 * 2 ** 20;
const TAR = { ext: "tar", mime: "application/x-tar" };
const ZIP = { ext: "zip", mime: "application/zip" };
/** Every document or book that is a ZIP has one of these. Without them, the library would walk all entries in vain. */
const PACKAGE_NAMES = ["[Content_Types].xml", "mimetype", "_rels/"];

/** So little is read that waiting for another thread would take longer than the read. */
function readStart(path: string): { size: number; buffer: Buffer } {
  const file = openSync(path, "r");
  try {
    const { size } = fstatSync(file);
    const buffer = Buffer.alloc(size > READ_WHOLE_BYTES ? HEAD_BYTES : size);
    readSync(file, buffer);
    return { size, buffer };
  } finally {
    closeSync(file);
  }
}

async function identify(path: string, size: number, buffer: Buffer): Promise<Sample["magic"]> {
  // A tar begins with its first entry's name, which may look like any signature.
  if (buffer.toString("latin1", 257, 262) === "ustar" && buffer[99] === 0) return TAR;
  if (size > READ_WHOLE_BYTES) return fileTypeFromFile(path);
  const isPlainZip =
    buffer.toString("latin1", 0, 4) === "PK\x03\x04" && !PACKAGE_NAMES.some((name) => buffer.includes(name));
  return isPlainZip ? ZIP : fileTypeFromBuffer(buffer);
}

export async function takeSample(path: string, name: string): Promise<Sample> {
  const { size, buffer } = readStart(path);
  // The library throws on a cut-off container; the families can still recognise it by its first bytes.
  const magic = await identify(path, size, buffer).catch(() => undefined);
  return { path, size, head: buffer.subarray(0, HEAD_BYTES), magic, extension: splitName(name).extension };
}

/** `expected` is asked first, for bytes that are two things at once, as a DOCX is also a ZIP. */
export async function detectFormat(sample: Sample, expected?: Family): Promise<string | undefined> {
  const isComic = findFormat(sample.extension)?.kind === "comic";
  const first = expected ?? (sample.magic === TAR && !isComic ? familyOf("tar") : undefined);
  for (const family of new Set([...(first ? [first] : []), ...FAMILIES])) {
    const format = await family.recognise(sample);
    if (format) return format;
  }
  return FAMILIES.map((family) => family.guess?.(sample)).find(Boolean);
}
