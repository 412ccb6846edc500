import { type Bytes, bigEndian, bytesOf, joinBytes, numberAt, textOf } from "./bytes.ts";

/** A range of a file's bytes. Any kind but `picture` can be removed without changing a pixel. */
export interface Part {
  kind: "picture" | "exif" | "metadata" | "opaque";
  bytes: Uint8Array;
}

/** A JPEG segment or a PNG chunk. */
export interface Segment<Type> {
  type: Type;
  /** Where it lies in the file, with its header. `end` is past the file's end if that is cut off. */
  start: number;
  end: number;
  content: Uint8Array;
}

export const MARKER = { app0: 0xe0, app1: 0xe1, app15: 0xef, comment: 0xfe, scan: 0xda, end: 0xd9 };
export const PNG_SIGNATURE = "\x89PNG\r\n\x1a\n";
const JPEG_DISPLAY_SEGMENT = /^(?:JFIF\0|ICC_PROFILE\0|Adobe)/;
const PNG_DISPLAY_CHUNK = /^(?:[A-Z]...|tRNS|gAMA|cHRM|sRGB|iCCP|cICP|mDC[Vv]|cLL[Ii]|sBIT|bKGD|pHYs|acTL|fcTL|fdAT)$/;

/** The last one is the end marker, unless the file is cut off. */
export function* jpegSegments(file: Uint8Array): Generator<Segment<number>> {
  for (let start = file.indexOf(0xff, 2); start >= 0 && start + 2 <= file.length; start = file.indexOf(0xff, start)) {
    const type = file[start + 1] ?? 0;
    const hasLength = type >= 0xc0 && type !== 0xff && (type < 0xd0 || type > MARKER.end) && start + 4 <= file.length;
    const end = start + 2 + (hasLength ? numberAt(file, start + 2, 2) : 0);
    if (hasLength || type === MARKER.end) yield { type, start, end, content: file.subarray(start + 4, end) };
    if (type === MARKER.end) return;
    start = hasLength ? end : start + 1;
  }
}

/** The last one is `IEND`, unless the file is cut off. */
export function* pngChunks(file: Uint8Array): Generator<Segment<string>> {
  for (let start = PNG_SIGNATURE.length, type = ""; type !== "IEND" && start + 8 <= file.length; ) {
    type = textOf(file, start + 4, start + 8);
    const end = start + 12 + numberAt(file, start, 4);
    yield { type, start, end, content: file.subarray(start + 8, end - 4) };
    start = end;
  }
}

let crcTable: Int32Array | undefined;

function crcOfByte(byte: number): number {
  let crc = byte;
  for (let bit = 0; bit < 8; bit += 1) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
}

export function crc32(bytes: Uint8Array): number {
  crcTable ??= Int32Array.from({ length: 256 }, (_, byte) => crcOfByte(byte));
  const table = crcTable;
  let crc = -1;
  for (let at = 0; at < bytes.length; at += 1) crc = (crc >>> 8) ^ (table[(crc ^ (bytes[at] ?? 0)) & 255] ?? 0);
  return ~crc >>> 0;
}

export function pngChunk(type: string, ...content: Uint8Array[]): Bytes {
  const body = joinBytes([bytesOf(type), ...content]);
  return joinBytes([bigEndian(4, body.length - 4), body, bigEndian(4, crc32(body))]);
}

export function jpegSegment(type: number, ...content: Uint8Array[]): Bytes {
  const body = joinBytes(content);
  return joinBytes([bigEndian(2, 0xff00 + type, body.length + 2), body]);
}

/** What follows a picture's end may be a video or another photo, each with a location of its own. */
function trailerOf(bytes: Uint8Array): Part {
  return { kind: bytes.some((byte) => byte !== 0 && byte !== 0xff) ? "opaque" : "metadata", bytes };
}

export function jpegParts(file: Uint8Array): Part[] {
  const parts: Part[] = [];
  let taken = 0;
  for (const { type, start, end, content } of jpegSegments(file)) {
    if (type === MARKER.end) {
      return [...parts, { kind: "picture", bytes: file.subarray(taken, end) }, trailerOf(file.subarray(end))];
    }
    if (type !== MARKER.comment && (type < MARKER.app0 || type > MARKER.app15)) continue;
    const name = textOf(content, 0, 12);
    const isExif = type === MARKER.app1 && name.startsWith("Exif\0");
    const kind = isExif ? "exif" : type !== MARKER.comment && JPEG_DISPLAY_SEGMENT.test(name) ? "picture" : "metadata";
    parts.push({ kind: "picture", bytes: file.subarray(taken, start) }, { kind, bytes: file.subarray(start, end) });
    taken = end;
  }
  return [...parts, { kind: "picture", bytes: file.subarray(taken) }];
}

function kindOfChunk({ type, content }: Segment<string>): Part["kind"] {
  if (PNG_DISPLAY_CHUNK.test(type)) return "picture";
  if (type === "eXIf") return "exif";
  const isCompressed = type === "iTXt" ? content[content.indexOf(0) + 1] === 1 : /^z[TX]/i.test(type);
  return isCompressed ? "opaque" : "metadata";
}

export function pngParts(file: Uint8Array): Part[] {
  const chunks = [...pngChunks(file)];
  return [
    { kind: "picture", bytes: file.subarray(0, PNG_SIGNATURE.length) },
    ...chunks.map((chunk) => ({ kind: kindOfChunk(chunk), bytes: file.subarray(chunk.start, chunk.end) })),
    trailerOf(file.subarray(chunks.at(-1)?.end ?? PNG_SIGNATURE.length)),
  ];
}
