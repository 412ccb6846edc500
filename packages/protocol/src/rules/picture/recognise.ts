import { findBySignature, findFormat, PICTURE_FORMATS } from "../../catalogue.ts";
import { numberAt, textOf } from "./bytes.ts";

interface Sample {
  head: Uint8Array;
  /** What the `file-type` library detected. */
  magic?: { ext: string };
  extension: string;
}

const BMP_HEADER_SIZES = [12, 40, 52, 56, 64, 108, 124];
const ICON_SIGNATURES: Record<string, string> = { "\0\0\x01\0": "ico", "\0\0\x02\0": "cur" };

/** None of the engines can read its 2 bits a pixel. */
export const isWindowsCeBitmap = (head: Uint8Array): boolean => head[14] !== 12 && head[28] === 2 && head[29] === 0;

/** Many TGA files start like an icon, so the icon's entry count and first offset must also be consistent. */
function iconFormat(head: Uint8Array): string | undefined {
  if (head.length < 22 || head[4] === 0 || numberAt(head, 18, 4, true) < 6 + 16 * numberAt(head, 4, 2, true))
    return undefined;
  return ICON_SIGNATURES[textOf(head, 0, 4)];
}

export function recognisePicture({ head, magic, extension }: Sample): string | undefined {
  const start = textOf(head);
  const found = magic && findFormat(magic.ext);
  const named = findFormat(extension);
  if (found?.id === "jpeg" && named?.id === "mpo") return named.id;
  if (found?.id === "heic" && start.slice(0, numberAt(head, 0, 4)).includes("avif")) return "avif";
  // Most raw files are TIFFs with a camera's tags, and a TIFF exported from one may keep those tags.
  if (found?.picture?.tiffBased && (named?.id === "tiff" || named?.picture?.cameraRaw)) return named.id;
  if (found?.picture?.detectedBy === "library") return found.id;
  if (named?.id === "svgz" && start.startsWith("\x1f\x8b")) return named.id;
  if (/^BM.{13}\0\0\0/s.test(start) && BMP_HEADER_SIZES.includes(head[14] ?? 0)) return "bmp";
  const isNameEnough = named?.picture?.detectedBy === "name" && (!found || ["ico", "cur"].includes(found.id));
  return findBySignature(PICTURE_FORMATS, start)?.id ?? iconFormat(head) ?? (isNameEnough ? named.id : undefined);
}
