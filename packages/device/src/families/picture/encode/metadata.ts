import { bytesOf, textOf } from "@filewright/protocol/rules/picture/bytes";
import { eraseThumbnail } from "@filewright/protocol/rules/picture/exif-thumbnail";
import { jpegSegment, MARKER, pngChunk } from "@filewright/protocol/rules/picture/parts";
import { EXIF_NAME, readDirectoryEntries, TAG } from "@filewright/protocol/rules/picture/tiff-tags";
import { blobOf } from "../blob-of.ts";
import type { Header } from "../headers/header.ts";
import { XMP_NAME } from "../headers/jpeg.ts";
import { XMP_KEYWORD } from "../headers/png.ts";
import { extendedHeader, FLAG, readWebp, webpChunks, webpFile } from "../headers/webp.ts";

export type Metadata = Pick<Header, "exif" | "xmp">;

const MAX_SEGMENT_BYTES = 65_500;
/** Where a result's own first segment or chunk ends. */
const HEADER_BYTES = { jpeg: 20, png: 33 };

/** The result is upright already. */
function exifForResult(stored: Uint8Array): Uint8Array {
  const exif = stored.slice(textOf(stored, 0, EXIF_NAME.length) === EXIF_NAME ? EXIF_NAME.length : 0);
  const isLittle = textOf(exif, 0, 2) === "II";
  const orientation = readDirectoryEntries(exif).find(({ tag }) => tag === TAG.orientation)?.value;
  orientation?.fill(0).fill(1, ...(isLittle ? [0, 1] : [-1]));
  eraseThumbnail(exif);
  return exif;
}

const xmpForResult = (xmp: Uint8Array): Uint8Array =>
  bytesOf(textOf(xmp).replace(/(tiff:Orientation(?:=["']|>))\d/, "$11"));

const inserted = (file: Uint8Array, at: number, parts: (Uint8Array | undefined)[]): Uint8Array[] => [
  file.subarray(0, at),
  ...parts.flatMap((part) => part ?? []),
  file.subarray(at),
];

const WRITERS: Record<string, (file: Uint8Array, metadata: Metadata) => Uint8Array[]> = {
  jpeg: (file, { exif, xmp }) =>
    inserted(file, HEADER_BYTES.jpeg, [
      exif && jpegSegment(MARKER.app1, bytesOf(EXIF_NAME), exif),
      xmp && jpegSegment(MARKER.app1, bytesOf(XMP_NAME), xmp),
    ]),
  png: (file, { exif, xmp }) =>
    inserted(file, HEADER_BYTES.png, [
      exif && pngChunk("eXIf", exif),
      xmp && pngChunk("iTXt", bytesOf(XMP_KEYWORD), xmp),
    ]),
  webp(file, { exif, xmp }) {
    const header = readWebp(file);
    const flags = (header.hasAlpha ? FLAG.alpha : 0) | (exif ? FLAG.exif : 0) | (xmp ? FLAG.xmp : 0);
    return webpFile([
      extendedHeader(header, flags),
      ...webpChunks(file).filter(({ type }) => type !== "VP8X"),
      ...(exif ? [{ type: "EXIF", content: exif }] : []),
      ...(xmp ? [{ type: "XMP ", content: xmp }] : []),
    ]);
  },
};

export const largestBlock = ({ exif, xmp }: Metadata): number => Math.max(exif?.length ?? 0, xmp?.length ?? 0);

/** Whether a result of this format can take metadata whose largest block has these bytes. */
export const takesMetadata = (format: string, bytes: number): boolean =>
  format in WRITERS && (format !== "jpeg" || bytes <= MAX_SEGMENT_BYTES);

/** Adds a source's EXIF and XMP to a file that was just encoded, if its format can take them. */
export async function withMetadata(content: Blob, format: string, { exif, xmp }: Metadata): Promise<Blob> {
  const bytes = largestBlock({ exif, xmp });
  const write = bytes > 0 && takesMetadata(format, bytes) && WRITERS[format];
  if (!write) return content;
  const file = new Uint8Array(await content.arrayBuffer());
  return blobOf(write(file, { exif: exif && exifForResult(exif), xmp: xmp && xmpForResult(xmp) }));
}
