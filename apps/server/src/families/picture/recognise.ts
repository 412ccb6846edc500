import { CAMERA_RAW_FORMATS, findFormat } from "@filewright/protocol/catalogue";
import type { Sample } from "../family.ts";

export const CAMERA_RAW: string[] = CAMERA_RAW_FORMATS.map(({ id }) => id);

/** The `file-type` library's answers that can be taken as they are. */
const TRUSTED = new Set([
  ...["jpeg", "png", "tiff", "apng", "gif", "webp", "avif", "heic", "jxl", "jp2", "j2k", "icns", "xcf", "dcm"],
  ...CAMERA_RAW,
]);

const TIFF_BASED = ["tiff", "arw", "dng", "nef"];

/** Bytes, as Latin-1, that a file holds at an offset. */
const MARKS: [format: string, bytes: string, offset?: number][] = [
  ["png", "\x89PNG\r\n\x1a\n"],
  ["psd", "8BPS\0\x01"],
  ["psb", "8BPS\0\x02"],
  ["eps", "\xc5\xd0\xd3\xc6"],
  ["blp", "BLP1"],
  ["blp", "BLP2"],
  ["cals", "srcdocid:"],
  ["cin", "\x80\x2a\x5f\xd7"],
  ["crw", "HEAPCCDR", 6],
  ["dcx", "\xb1\x68\xde\x3a"],
  ["dds", "DDS \x7c\0\0\0"],
  ["dpx", "SDPX"],
  ["dpx", "XPDS"],
  ["exr", "\x76\x2f\x31\x01"],
  ["fits", "SIMPLE  ="],
  ["gbr", "GIMP", 20],
  ["hdr", "#?RADIANCE"],
  ["hdr", "#?RGBE"],
  ["jng", "\x8bJNG\r\n"],
  ["kra", "mimetypeapplication/x-krita", 30],
  ["miff", "id=ImageMagick"],
  ["mng", "\x8aMNG\r\n"],
  ["mrw", "\0MRM"],
  ["msp", "LinS"],
  ["ora", "mimetypeimage/openraster", 30],
  ["pict", "\0\x11\x02\xff\x0c\0", 522],
  ["qoi", "qoif"],
  ["ras", "\x59\xa6\x6a\x95"],
  ["sgi", "\x01\xda\0"],
  ["sgi", "\x01\xda\x01"],
  ["vicar", "LBLSIZE="],
  ["viff", "\xab\x01\x01\x03"],
  ["xpm", "/* XPM */"],
];

const NETPBM_SIZE = String.raw`(?:\s+#[^\n]*\n)?(?:\s|#[^\n]*\n)+\d+\s+\d+\s`;

const TEXT_HEADERS: [format: string, header: RegExp][] = [
  ["eps", /^%!PS-Adobe-\S+ +EPSF/],
  [
    "svg",
    /^(?:\xef\xbb\xbf)?(?:\s|<\?[^>]*>|<!--(?:[^-]|-(?!->))*-->|<!DOCTYPE[^>[]*(?:\[[^\]]*\]\s*)?>)*<(?:\w+:)?svg[\s>]/,
  ],
  ["pbm", new RegExp(`^P[14]${NETPBM_SIZE}`)],
  ["pgm", new RegExp(`^P[25]${NETPBM_SIZE}`)],
  ["ppm", new RegExp(`^P[36]${NETPBM_SIZE}`)],
  ["pfm", new RegExp(`^P[Ff]${NETPBM_SIZE}`)],
  ["pam", /^P7\n(?:#[^\n]*\n)*(?:WIDTH|HEIGHT|DEPTH|MAXVAL|TUPLTYPE) /],
  ["xbm", /^(?:\/\*[^\n]*\*\/\s*)?#define \S*width \d+\s+#define \S*height \d+\s[^{]*_bits\[\]/],
];

/** These have no signature, or one too short to tell them from other data, so the name has to agree. */
const NAMED_ONLY = new Set(["jbig", "msp", "pcx", "pict", "tga", "tim", "wbmp", "xwd"]);

const BMP_HEADER_SIZES = [12, 40, 52, 56, 64, 108, 124];

const holds = (head: Buffer, bytes: string, offset = 0): boolean =>
  head.toString("latin1", offset, offset + bytes.length) === bytes;

/** No reader here knows its 2 bits a pixel. */
export const isWindowsCeBitmap = (head: Buffer): boolean => head[14] !== 12 && holds(head, "\x02\0", 28);

/** A directory of icons starts as many TGA files do, but counts its entries. */
function iconFormat(head: Buffer): string | undefined {
  if (head.length < 22 || head[4] === 0 || head.readUInt32LE(18) < 6 + 16 * head.readUInt16LE(4)) return undefined;
  return holds(head, "\0\0\x01\0") ? "ico" : holds(head, "\0\0\x02\0") ? "cur" : undefined;
}

export function recognisePicture({ head, magic, extension }: Sample): string | undefined {
  const found = magic && findFormat(magic.ext)?.id;
  const named = findFormat(extension)?.id ?? "";
  if (found === "jpeg" && named === "mpo") return named;
  if (found === "heic" && head.subarray(0, head.readUInt32BE(0)).includes("avif")) return "avif";
  // Most raw files are TIFFs with a camera's tags, and a TIFF exported from one may keep those tags.
  if (found && TIFF_BASED.includes(found) && (named === "tiff" || CAMERA_RAW.includes(named))) return named;
  if (found && TRUSTED.has(found)) return found;
  if (named === "svgz" && holds(head, "\x1f\x8b")) return named;
  if (holds(head, "BM") && holds(head, "\0\0\0", 15) && BMP_HEADER_SIZES.includes(head[14] ?? 0)) return "bmp";
  const text = head.toString("latin1");
  return (
    MARKS.find(([, bytes, offset]) => holds(head, bytes, offset))?.[0] ??
    TEXT_HEADERS.find(([, header]) => header.test(text))?.[0] ??
    iconFormat(head) ??
    (NAMED_ONLY.has(named) && (!found || found === "ico" || found === "cur") ? named : undefined)
  );
}
