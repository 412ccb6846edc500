import type { MetadataTags } from "mediabunny";
import { readFrame, readLists } from "./id3.ts";
import { readAtomLists, readNumber } from "./mp4.ts";
import { FIELDS, standardName, type Tags } from "./names.ts";

/** The location, pictures, chapters, and what describes the old file or its encoder. */
const NOT_COPIED = new RegExp(
  [
    "location|gps|©xyz|^loci$|^com\\.|^\\d+$|^(APIC|covr|metadata_block_picture|coverart.*|CHAP|CTOC|chpl|chapter\\d+.*)$",
    "^(vendor(_id)?|handler_name|encod(er|ing).*|software|ISFT|TSSE?|TLEN|TFLT|TSIZ|TDEN|TDTG|TDLY|TDAT|TIME|TAG|SDLN)$",
    "^(duration|(major|compatible)_brands?|minor_version|creation_time|iTun(SMPB|NORM|PGAP)|mp3gain_.*|r128_.*|waveformat.*)$",
  ].join("|"),
  "i",
);
/** They list people in pairs with their roles. */
const PAIRED_FRAMES = ["TIPL", "TMCL"];

/** Undefined for a tag that cannot be read here. */
function valuesOf(key: string, value: unknown, isMp4: boolean): string[] | undefined {
  // An MP4's other atoms are a program's own data, such as the account that bought the song.
  if (isMp4 && key.length === 4 && !standardName(key) && !/^[A-Z]+$/.test(key)) return [];
  if (PAIRED_FRAMES.includes(key)) return undefined;
  const lists = [value].flat().map((item) => {
    if (item instanceof Uint8Array) return isMp4 ? readNumber(key, item) : readFrame(key, item);
    return typeof item === "string" ? [item] : [];
  });
  return lists.includes(undefined) ? undefined : [...new Set(lists.flatMap((list) => list ?? []))].filter(Boolean);
}

/** `others` has the keys of the tags that could not be read. */
export async function readTags(
  content: Blob,
  metadata: MetadataTags,
  isMp4: boolean,
): Promise<{ tags: Tags; others: string[] }> {
  const { TXXX, TXX, ...raw } = metadata.raw ?? {};
  const tags: Tags = new Map();
  const others: string[] = [];
  const lists = await (isMp4 ? readAtomLists : readLists)(content);
  const entries = Object.entries({ ...(TXX as object), ...(TXXX as object), ...raw, ...lists });
  for (const [key, value] of entries.filter(([key]) => !NOT_COPIED.test(key))) {
    const name = standardName(key) ?? key.toUpperCase();
    const values = valuesOf(key, value, isMp4);
    // Several values are listed only here, so they win over Mediabunny's single one.
    if (!values) others.push(name);
    else if (values.length > (FIELDS[name]?.own ? 1 : 0)) tags.set(name, values);
  }
  for (const [name, { own }] of Object.entries(FIELDS)) {
    if (own && metadata[own] && !tags.has(name)) tags.set(name, [String(metadata[own])]);
  }
  // ID3v2.3 has the day and the month in a frame of their own.
  if (raw.TDAT && metadata.date) tags.set("DATE", [metadata.date.toISOString().slice(0, 10)]);
  return { tags, others };
}
