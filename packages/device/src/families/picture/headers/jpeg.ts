import { damagedFile } from "@filewright/protocol/rules/errors";
import { joinBytes, numberAt, textOf } from "@filewright/protocol/rules/picture/bytes";
import { densityInJfif } from "@filewright/protocol/rules/picture/densities";
import { jpegParts, jpegSegments, MARKER } from "@filewright/protocol/rules/picture/parts";
import { bytesIn, EXIF_NAME } from "@filewright/protocol/rules/picture/tiff-tags";
import { needsServer } from "../../../errors.ts";
import type { Header } from "./header.ts";

const LAST_HUFFMAN_FRAME = 0xc2;
/** The other markers from 0xc0 to 0xcf start a frame. */
const TABLES = [0xc4, 0xc8, 0xcc];
const PROFILE_NAME = "ICC_PROFILE\0";
export const XMP_NAME = "http://ns.adobe.com/xap/1.0/\0";

/** The picture alone, without its metadata, its colour profile and what follows its end. */
export function bareJpeg(file: Uint8Array): Uint8Array[] {
  const isProfile = (bytes: Uint8Array): boolean => textOf(bytes, 4, 16) === PROFILE_NAME;
  return jpegParts(file).flatMap(({ kind, bytes }) => (kind === "picture" && !isProfile(bytes) ? [bytes] : []));
}

export function readJpeg(file: Uint8Array): Header {
  const segments = [...jpegSegments(file)];
  const frame = segments.find(({ type }) => type >> 4 === 0xc && !TABLES.includes(type));
  const hasScan = segments.some(({ type }) => type === MARKER.scan);
  if (!frame || !hasScan || segments.at(-1)?.type !== MARKER.end) throw damagedFile("JPEG");
  const [bits, , , , , channels] = frame.content;
  if (frame.type > LAST_HUFFMAN_FRAME || bits !== 8) throw needsServer("Reading this rare kind of JPEG");
  const named = (name: string): Uint8Array[] =>
    segments.flatMap(({ content }) =>
      textOf(content, 0, name.length) === name ? [content.subarray(name.length)] : [],
    );
  // A large profile is split into numbered pieces.
  const pieces = named(PROFILE_NAME).sort(([one = 0], [other = 0]) => one - other);
  return {
    width: numberAt(frame.content, 3, 2),
    height: numberAt(frame.content, 1, 2),
    colours: channels === 1 ? "grey" : "full",
    isCmyk: channels === 4,
    density: densityInJfif(bytesIn(file)),
    profile: pieces.length > 0 ? joinBytes(pieces.map((piece) => piece.subarray(2))) : undefined,
    exif: named(EXIF_NAME)[0],
    xmp: named(XMP_NAME)[0],
    untagged: bareJpeg(file),
  };
}
