import type { MetadataTags } from "mediabunny";
import { writeFrame } from "./id3.ts";
import { FIELDS, joined, labelOf, type Tags } from "./names.ts";

export type TagFormat = "id3" | "mp4" | "comments" | "matroska";

/** For MP4 it has only the tags that Mediabunny knows. `mp4Tags` writes the rest. */
export function toMetadata(tags: Tags, format: TagFormat): MetadataTags {
  const metadata: Record<string, string | number> = {};
  const raw: NonNullable<MetadataTags["raw"]> = {};
  const custom: Record<string, string> = {};
  for (const [name, values] of tags) {
    const { own, id3 } = FIELDS[name] ?? {};
    const text = joined(values);
    if (format === "comments") raw[name] = values;
    else if (own) metadata[own] = /(Number|Total|Minute)$/.test(own) ? Number.parseInt(text, 10) || 1 : text;
    else if (format === "matroska") raw[name] = text;
    else if (format === "id3") {
      const frame = id3 && writeFrame(id3, text);
      if (id3 && frame) raw[id3] = frame;
      else custom[labelOf(name)] = text;
    }
  }
  return { ...metadata, raw: format === "id3" ? { ...raw, TXXX: custom } : raw };
}
