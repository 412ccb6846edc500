import type { PictureColours } from "@filewright/protocol/catalogue";
import type { Density } from "@filewright/protocol/rules/picture/densities";
import type { Size } from "@filewright/protocol/rules/picture/geometry";

/** A colour space in the code points of ITU-T H.273. */
export interface Signal {
  primaries: number;
  transfer: number;
}

/** What a file says of one picture. The size is that of the pixels that its decoder gives. */
export interface Header extends Size {
  colours: PictureColours;
  /** Its pixels can be transparent. They may all be opaque. */
  hasAlpha?: boolean;
  deep?: boolean;
  isCmyk?: boolean;
  /** As in EXIF, for what the decoder leaves to us. */
  orientation?: number;
  /** Its decoder turns or mirrors it. */
  isTurned?: boolean;
  density?: Density;
  profile?: Uint8Array;
  signal?: Signal;
  exif?: Uint8Array;
  xmp?: Uint8Array;
  /** Each frame's time in milliseconds. */
  delays?: number[];
  /** The file without the tags that browsers apply differently from each other. */
  untagged?: Uint8Array[];
  /** Its id among the pictures of a HEIC. */
  item?: number;
}

const [PQ, HLG] = [16, 18];

export const isHdr = ({ signal }: Header): boolean => signal?.transfer === PQ || signal?.transfer === HLG;
