import { damagedFile } from "@filewright/protocol/rules/errors";
import { bigEndian, bytesOf, joinBytes, numberAt, textOf } from "@filewright/protocol/rules/picture/bytes";
import type { Size } from "@filewright/protocol/rules/picture/geometry";
import type { Header } from "./header.ts";

/** The bits of the extended header. */
export const FLAG = { animation: 2, xmp: 4, exif: 8, alpha: 16 };
const SIDE_BITS = 0x3fff;

interface Chunk {
  type: string;
  content: Uint8Array;
}

const little = (bytes: Uint8Array, at: number, length: number): number => numberAt(bytes, at, length, true);
const littleEndian = (length: number, ...values: number[]): Uint8Array =>
  joinBytes(values.map((value) => bigEndian(length, value).reverse()));

export function webpChunks(file: Uint8Array): Chunk[] {
  const chunks: Chunk[] = [];
  const fileEnd = 8 + little(file, 4, 4);
  for (let at = 12; at + 8 <= fileEnd; ) {
    const end = at + 8 + little(file, at + 4, 4);
    if (end > file.length) throw damagedFile("WEBP");
    chunks.push({ type: textOf(file, at, at + 4), content: file.subarray(at + 8, end) });
    at = end + (end % 2);
  }
  return chunks;
}

function chunkBytes({ type, content }: Chunk): Uint8Array[] {
  return [bytesOf(type), littleEndian(4, content.length), content, new Uint8Array(content.length % 2)];
}

export function webpFile(chunks: Chunk[]): Uint8Array[] {
  const parts = [bytesOf("WEBP"), ...chunks.flatMap(chunkBytes)];
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  return [bytesOf("RIFF"), littleEndian(4, length), ...parts];
}

export function extendedHeader({ width, height }: Size, flags: number): Chunk {
  return { type: "VP8X", content: joinBytes([littleEndian(4, flags), littleEndian(3, width - 1, height - 1)]) };
}

function shapeOf({ type, content }: Chunk): Size & { hasAlpha: boolean } {
  if (type === "VP8 ") {
    return { width: little(content, 6, 2) & SIDE_BITS, height: little(content, 8, 2) & SIDE_BITS, hasAlpha: false };
  }
  if (type === "VP8L") {
    const bits = little(content, 1, 4);
    return {
      width: (bits & SIDE_BITS) + 1,
      height: ((bits >> 14) & SIDE_BITS) + 1,
      hasAlpha: Boolean(bits & (1 << 28)),
    };
  }
  const hasAlpha = Boolean(little(content, 0, 1) & FLAG.alpha);
  return { width: little(content, 4, 3) + 1, height: little(content, 7, 3) + 1, hasAlpha };
}

export function readWebp(file: Uint8Array): Header {
  const chunks = webpChunks(file);
  const find = (wanted: string): Uint8Array | undefined => chunks.find(({ type }) => type === wanted)?.content;
  const [first] = chunks;
  if (!first?.type.startsWith("VP8")) throw damagedFile("WEBP");
  const delays = chunks.filter(({ type }) => type === "ANMF").map(({ content }) => little(content, 12, 3));
  const shape = shapeOf(first);
  const flags = (shape.hasAlpha ? FLAG.alpha : 0) | (delays.length > 0 ? FLAG.animation : 0);
  const pixels = chunks.filter(({ type }) => /^(?:VP8[ L]|ALPH|ANIM|ANMF)$/.test(type));
  return {
    ...shape,
    colours: "full",
    delays,
    profile: find("ICCP"),
    exif: find("EXIF"),
    xmp: find("XMP "),
    untagged: webpFile(first.type === "VP8X" ? [extendedHeader(shape, flags), ...pixels] : pixels),
  };
}
