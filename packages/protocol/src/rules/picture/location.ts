import { blankLocation, type LocationResult } from "./blank-location.ts";
import { type Bytes, bigEndian, bytesOf, joinBytes, textOf } from "./bytes.ts";
import { jpegParts, jpegSegment, MARKER, type Part, pngChunk, pngParts } from "./parts.ts";
import { readExif, TAG, type Tags } from "./tiff-tags.ts";

/** These patterns are broad on purpose: a false match only loses metadata that compressing removes anyway. */
const LOCATION_PATTERNS = [
  // EXIF's GPS directory and the maker's notes, in both byte orders.
  "\\x88\\x25\\0[\\x04\\x0d]|\\x25\\x88[\\x04\\x0d]\\0|\\x92\\x7c\\0\\x07|\\x7c\\x92\\x07\\0",
  // IPTC's place names.
  "\\x1c\\x02[\\x1a\\x1b\\x5a\\x5c\\x5f\\x64\\x65]",
  // XMP and comments.
  "gps|geo|location|latitude|longitude|city|state|country",
  // Encoded data cannot be searched: ImageMagick's profiles, and pictures inside XMP.
  "raw profile|/9j/|xmp/extension",
];
const LOCATION = new RegExp(LOCATION_PATTERNS.join("|"), "i");

/** An EXIF block with only the tags that affect display: the orientation and the resolution. */
function displayOnlyExif(tags: Tags): Uint8Array | undefined {
  const kept = [TAG.orientation, TAG.across, TAG.down, TAG.unit].filter((tag) => tags.has(tag));
  if (kept.length === 0) return undefined;
  const fractions: Uint8Array[] = [];
  const entries = kept.map((tag) => {
    const value = tags.get(tag) ?? 0;
    if (tag !== TAG.across && tag !== TAG.down) return bigEndian(2, tag, 3, 0, 1, value, 0);
    const offset = 14 + 12 * kept.length + 8 * fractions.length;
    fractions.push(bigEndian(4, Math.round(value * 1000), 1000));
    return bigEndian(2, tag, 5, 0, 1, 0, offset);
  });
  return joinBytes([bytesOf("MM"), bigEndian(2, 42, 0, 8, kept.length), ...entries, bigEndian(4, 0), ...fractions]);
}

function jpegExif(segment: Uint8Array): Uint8Array[] {
  const exif = displayOnlyExif(readExif(segment.subarray(10)));
  return exif ? [jpegSegment(MARKER.app1, bytesOf("Exif\0\0"), exif)] : [];
}

function pngExif(chunk: Uint8Array): Uint8Array[] {
  const exif = displayOnlyExif(readExif(chunk.subarray(8, -4)));
  return exif ? [pngChunk("eXIf", exif)] : [];
}

/** The same JPEG or PNG without its metadata, if the metadata may contain a location. No pixel is decoded. */
export function removeLocation(file: Uint8Array): Bytes | undefined {
  const isJpeg = file[0] === 0xff;
  const parts = isJpeg ? jpegParts(file) : pngParts(file);
  const mayContainLocation = ({ kind, bytes }: Part): boolean =>
    kind === "opaque" || (kind !== "picture" && LOCATION.test(textOf(bytes)));
  if (!parts.some(mayContainLocation)) return undefined;
  const cleanExif = isJpeg ? jpegExif : pngExif;
  return joinBytes(
    parts.flatMap(({ kind, bytes }) => (kind === "picture" ? [bytes] : kind === "exif" ? cleanExif(bytes) : [])),
  );
}

/** The file without its location, in any format. It may overwrite `file`. */
export function withoutLocation(file: Bytes, format: string): { result: LocationResult; cleaned: Bytes } {
  if (!["jpeg", "png", "apng"].includes(format)) return { result: blankLocation(file), cleaned: file };
  const cleaned = removeLocation(file);
  return { result: cleaned ? "removed" : "none", cleaned: cleaned ?? file };
}
