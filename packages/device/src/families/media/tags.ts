import type { MetadataTags } from "mediabunny";

/** Values by the names of Vorbis comments, as the shared rules have them. */
export type Tags = Map<string, string[]>;

export type TagFormat = "id3" | "mp4" | "comments" | "matroska";

interface Field {
  /** Mediabunny's own name, where it reads and writes the tag in every format. */
  own?: keyof MetadataTags;
  id3?: string;
  mp4?: string;
  /** Further keys that are read. */
  others?: string;
}

const FIELDS: Record<string, Field> = {
  TITLE: { own: "title", others: "TIT2 ©nam INAM name titl" },
  ARTIST: { own: "artist", others: "TPE1 ©ART IART" },
  ALBUM: { own: "album", others: "TALB ©alb IPRD albm" },
  ALBUMARTIST: { own: "albumArtist", others: "TPE2 aART ALBUM_ARTIST" },
  GENRE: { own: "genre", others: "TCON ©gen gnre IGNR" },
  COMMENT: { own: "comment", others: "COMM ©cmt ICMT" },
  DESCRIPTION: { own: "description", others: "TIT3 desc ©des" },
  LYRICS: { own: "lyrics", others: "USLT ©lyr" },
  BPM: { own: "beatsPerMinute", others: "TBPM tmpo" },
  TRACKNUMBER: { own: "trackNumber", others: "TRCK trkn IPRT ITRK PART_NUMBER track" },
  TRACKTOTAL: { own: "tracksTotal", others: "TOTALTRACKS TOTAL_PARTS" },
  DISCNUMBER: { own: "discNumber", others: "TPOS disk DISC" },
  DISCTOTAL: { own: "discsTotal", others: "TOTALDISCS" },
  // Mediabunny would turn a year into its first of January.
  DATE: { id3: "TDRC", mp4: "©day", others: "TYER ICRD" },
  COMPOSER: { id3: "TCOM", mp4: "©wrt" },
  COPYRIGHT: { id3: "TCOP", mp4: "cprt", others: "ICOP ©cpy" },
  GROUPING: { id3: "TIT1", mp4: "©grp" },
  LABEL: { id3: "TPUB" },
  ISRC: { id3: "TSRC" },
  ENCODEDBY: { id3: "TENC", others: "ITCH ©enc" },
  ENGINEER: { others: "IENG" },
  KEYWORDS: { mp4: "keyw", others: "IKEY" },
  SUBJECT: { others: "ISBJ" },
};

const NAMES = new Map(
  Object.entries(FIELDS).flatMap(([name, { id3, mp4, others = "" }]) =>
    [name, id3, mp4, ...others.split(" ")].flatMap((key) => (key ? [[key.toUpperCase(), name] as const] : [])),
  ),
);

/** The location, pictures, chapters, and what describes the old file or its encoder. */
const NOT_COPIED = new RegExp(
  [
    "location|gps|©xyz|^loci$|^com\\.|^\\d+$|^(APIC|covr|metadata_block_picture|coverart.*|CHAP|CTOC|chpl|chapter\\d+.*)$",
    "^(vendor(_id)?|handler_name|encod(er|ing).*|software|©too|©swr|©mak|©mod|ISFT|TSSE|TLEN|TFLT|TAG|PRIV|meta|free|hnti|smta|SDLN|smrd)$",
    "^(duration|(major|compatible)_brands?|minor_version|creation_time|iTun(SMPB|NORM|PGAP)|pgap|r128_.*|waveformat.*)$",
  ].join("|"),
  "i",
);

/** A key of ID3, MP4 or RIFF, whose meaning only a table could tell. Other keys are names already. */
const isCode = (key: string): boolean => key.length === 4;

/** `others` has the keys of the tags that could not be read. */
export function readTags(metadata: MetadataTags): { tags: Tags; others: string[] } {
  const { TXXX, ...raw } = metadata.raw ?? {};
  const tags: Tags = new Map();
  const others: string[] = [];
  for (const [key, value] of Object.entries({ ...(TXXX as object), ...raw })) {
    if (NOT_COPIED.test(key)) continue;
    const known = NAMES.get(key.toUpperCase());
    const texts = [value].flat().filter((text) => typeof text === "string");
    // Several values are listed only here, so they win over Mediabunny's single one.
    if (known && FIELDS[known]?.own && texts.length < 2) continue;
    if (texts.length === 0 || (!known && isCode(key))) others.push(known ?? key);
    else if (texts.some(Boolean)) tags.set(known ?? key.toUpperCase(), texts);
  }
  for (const [name, { own }] of Object.entries(FIELDS)) {
    if (own && metadata[own] && !tags.has(name)) tags.set(name, [String(metadata[own])]);
  }
  return { tags, others };
}

/** The tags that cannot be written here, although the format could hold them. */
export function unwritableTags(names: string[], format: TagFormat): string[] {
  return format === "mp4" ? names.filter((name) => !FIELDS[name]?.own && !FIELDS[name]?.mp4) : [];
}

export function toMetadata(tags: Tags, format: TagFormat): MetadataTags {
  const metadata: Record<string, string | number> = {};
  const raw: NonNullable<MetadataTags["raw"]> = {};
  const custom: Record<string, string> = {};
  for (const [name, values] of tags) {
    const { own, ...keys } = FIELDS[name] ?? {};
    const text = values.join("; ");
    if (format === "comments") raw[name] = values;
    else if (own) metadata[own] = /(Number|Total|Minute)$/.test(own) ? Number.parseInt(text, 10) || 1 : text;
    else if (format === "matroska") raw[name] = text;
    else if (keys[format]) raw[keys[format]] = text;
    else custom[name] = text;
  }
  return { ...metadata, raw: format === "id3" ? { ...raw, TXXX: custom } : raw };
}
