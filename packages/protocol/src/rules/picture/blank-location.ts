import { bytesOf, indexOfText, textOf } from "./bytes.ts";
import { readDirectoryEntries } from "./tiff-tags.ts";

/** `unknown`: the file may have a location that only encoding it again would remove. */
export type LocationResult = "none" | "removed" | "unknown";

const TIFF_HEADERS = ["II*\0", "MM\0*"];
const GPS_DIRECTORY = 0x8825;
const XMP_FIELD = String.raw`[\w-]+:(?:Gps\w+|GPS\w+|City|State|Country(?:Code)?|Location(?:Created|Shown)?|Latitude|Longitude)`;
const XMP_LOCATION = new RegExp(
  String.raw`<(${XMP_FIELD})\b(?:[^>]*/>|[^]*?</\1\s*>)|\s${XMP_FIELD}\s*=\s*(?:"[^"]*"|'[^']*')`,
  "g",
);
/** JPEG XL's compressed boxes, a motion photo's video, and IPTC. A BigTIFF's directories are not read either. */
const UNREAD_METADATA = ["brobExif", "brobxml ", "\xa9xyz", "location.ISO6709", "\x1c\x02\0\0\x02"];

function* placesOf(file: Uint8Array, text: string): Generator<number> {
  for (let at = indexOfText(file, text); at >= 0; at = indexOfText(file, text, at + 1)) yield at;
}

function blankExif(exif: Uint8Array): boolean {
  const pointers = readDirectoryEntries(exif).filter(({ tag }) => tag === GPS_DIRECTORY);
  const entries = pointers.flatMap(({ offset }) => readDirectoryEntries(exif, offset));
  // The entries stay, so that no offset in the file changes.
  for (const { value } of entries) value.fill(0);
  for (const { offset } of pointers) exif.subarray(offset, offset + 6).fill(0);
  return entries.length > 0;
}

function blankXmp(file: Uint8Array, start: number): boolean {
  const end = indexOfText(file, "</rdf:RDF>", start);
  const xmp = textOf(file, start, Math.max(start, end));
  const blanked = xmp.replace(XMP_LOCATION, (field) => " ".repeat(field.length));
  file.set(bytesOf(blanked), start);
  return blanked !== xmp;
}

/**
 * Overwrites the location in the EXIF and XMP of any picture format, where they lie.
 */
export function blankLocation(file: Uint8Array): LocationResult {
  const isBigTiff = /^(?:II\+\0|MM\0\+)/.test(textOf(file, 0, 4));
  if (isBigTiff || UNREAD_METADATA.some((mark) => indexOfText(file, mark) >= 0)) return "unknown";
  const inExif = TIFF_HEADERS.flatMap((header) => [...placesOf(file, header)]).map((at) =>
    blankExif(file.subarray(at)),
  );
  const inXmp = [...placesOf(file, "<rdf:RDF")].map((at) => blankXmp(file, at));
  return [...inExif, ...inXmp].includes(true) ? "removed" : "none";
}
