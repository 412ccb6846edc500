import { open } from "node:fs/promises";
import { splitName } from "@filewright/protocol/catalogue";
import { fileTypeFromFile } from "file-type";
import type { Sample } from "./family.ts";
import { FAMILIES } from "./index.ts";

const HEAD_BYTES = 65_536;

export async function takeSample(path: string, name: string): Promise<Sample> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const { buffer: head } = await file.read(Buffer.alloc(Math.min(size, HEAD_BYTES)));
    // The library throws on a cut-off container; the families can still know it by its first bytes.
    const magic = await fileTypeFromFile(path).catch(() => undefined);
    return { path, size, head, magic, extension: splitName(name).extension };
  } finally {
    await file.close();
  }
}

export async function detectFormat(sample: Sample): Promise<string | undefined> {
  for (const family of FAMILIES) {
    const format = await family.recognise(sample);
    if (format) return format;
  }
  return FAMILIES.map((family) => family.guess?.(sample)).find(Boolean);
}
