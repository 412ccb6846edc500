import { damagedFile } from "@filewright/protocol/rules/errors";
import { numberAt, textOf } from "@filewright/protocol/rules/picture/bytes";
import { densityInPng } from "@filewright/protocol/rules/picture/densities";
import { crc32, PNG_SIGNATURE, pngChunks } from "@filewright/protocol/rules/picture/parts";
import { bytesIn } from "@filewright/protocol/rules/picture/tiff-tags";
import { blobOf } from "../blob-of.ts";
import type { Header } from "./header.ts";

/** The bits of the colour type. */
const [PALETTE, COLOUR, ALPHA] = [1, 2, 4];
const PIXEL_CHUNKS = ["IHDR", "PLTE", "tRNS", "IDAT", "IEND"];
/** Deflate packs a thousand bytes into one, so a larger chunk could fill the memory. */
const MAX_PACKED_BYTES = 200_000;
export const XMP_KEYWORD = "XML:com.adobe.xmp\0\0\0\0\0";

/** Viewers ignore a profile that they cannot read. */
async function profileIn(chunk?: Uint8Array): Promise<Uint8Array | undefined> {
  if (!chunk || chunk.length > MAX_PACKED_BYTES) return undefined;
  const packed = blobOf([chunk.subarray(chunk.indexOf(0) + 2)]).stream();
  return new Response(packed.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer().then(
    (profile) => new Uint8Array(profile),
    () => undefined,
  );
}

export async function readPng(file: Uint8Array): Promise<Header> {
  const chunks = [...pngChunks(file)];
  const find = (wanted: string): Uint8Array | undefined => chunks.find(({ type }) => type === wanted)?.content;
  const needed = chunks.filter(({ type }) => PIXEL_CHUNKS.includes(type));
  const isIntact = needed.every(
    ({ type, start, end }) =>
      type === "IEND" || crc32(file.subarray(start + 4, end - 4)) === numberAt(file, end - 4, 4),
  );
  const header = find("IHDR");
  if (!header || !isIntact || !find("IDAT") || !find("IEND")) throw damagedFile("PNG");
  const [bits, type = 0] = header.subarray(8);
  const [primaries, transfer = 0] = find("cICP") ?? [];
  const xmp = chunks.find(({ content }) => textOf(content, 0, XMP_KEYWORD.length) === XMP_KEYWORD);
  return {
    width: numberAt(header, 0, 4),
    height: numberAt(header, 4, 4),
    colours: type & PALETTE ? "palette" : type & COLOUR ? "full" : bits === 1 ? "bilevel" : "grey",
    hasAlpha: Boolean(type & ALPHA || find("tRNS")),
    deep: bits === 16,
    density: densityInPng(bytesIn(file)),
    profile: await profileIn(find("iCCP")),
    signal: primaries ? { primaries, transfer } : undefined,
    exif: find("eXIf"),
    xmp: xmp?.content.subarray(XMP_KEYWORD.length),
    untagged: [file.subarray(0, PNG_SIGNATURE.length), ...needed.map(({ start, end }) => file.subarray(start, end))],
  };
}
