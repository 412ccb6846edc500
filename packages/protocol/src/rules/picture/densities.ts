import { numberAt, textOf } from "./bytes.ts";
import { MARKER, PNG_SIGNATURE } from "./parts.ts";
import { type BytesAt, TAG, type Tags } from "./tiff-tags.ts";

/** Pixels for each unit of length, in the stored picture. */
export interface Density {
  across: number;
  down: number;
  /** Units in an inch. Without it, the two give only a pixel's shape. */
  perInch?: number;
}

export const METRES_PER_INCH = 0.0254;
const CENTIMETRES_PER_INCH = 2.54;
/** Limits the work on a file with millions of empty chunks. */
const MAX_CHUNKS = 1000;

export function densityOf(across = 0, down = 0, perInch?: number): Density | undefined {
  return across > 0 && down > 0 ? { across, down, perInch } : undefined;
}

export function densityInTags(tags?: Tags): Density | undefined {
  const perInch = { 2: 1, 3: CENTIMETRES_PER_INCH }[tags?.get(TAG.unit) ?? 2];
  return densityOf(tags?.get(TAG.across), tags?.get(TAG.down), perInch);
}

export function densityInJfif(bytesAt: BytesAt): Density | undefined {
  for (let at = 2, count = 0; count < MAX_CHUNKS; count += 1) {
    const segment = bytesAt(at, 16);
    if (segment[0] !== 0xff || segment[1] === MARKER.scan) break;
    if (segment[1] === MARKER.app0 && textOf(segment, 4, 9) === "JFIF\0") {
      const [unit = 0, across, down] = [segment[11], numberAt(segment, 12, 2), numberAt(segment, 14, 2)];
      // Encoders write 1 to 1, with no unit, when they are given no density.
      return unit === 0 && across === down
        ? undefined
        : densityOf(across, down, { 1: 1, 2: CENTIMETRES_PER_INCH }[unit]);
    }
    at += 2 + numberAt(segment, 2, 2);
  }
  return undefined;
}

export function densityInPng(bytesAt: BytesAt): Density | undefined {
  for (let at = PNG_SIGNATURE.length, count = 0; count < MAX_CHUNKS; count += 1) {
    const chunk = bytesAt(at, 17);
    const type = textOf(chunk, 4, 8);
    if (type === "IDAT") break;
    if (type === "pHYs") {
      return densityOf(numberAt(chunk, 8, 4), numberAt(chunk, 12, 4), chunk[16] === 1 ? METRES_PER_INCH : undefined);
    }
    at += 12 + numberAt(chunk, 0, 4);
  }
  return undefined;
}

/** An upright pixel's width over its height. */
export const aspectOf = ({ across, down }: Density, orientation = 1): number =>
  orientation > 4 ? across / down : down / across;
