import { type Format, formatOf, type PictureColours } from "../../catalogue.ts";
import type { CommonFacts } from "../common-facts.ts";

/** Size and colours are the first page's, as a viewer shows it. */
export interface PictureFacts extends CommonFacts {
  family: "picture";
  width: number;
  height: number;
  /** More than 1 only in an animation, which also has a `duration`. Several pages are counted in `pages`. */
  frames: number;
  transparent: boolean;
  colours: PictureColours;
  /** More than 8 bits a channel. */
  deep?: boolean;
  /** It is `deep`, but its decoder gives only 8 bits. */
  losesDepth?: boolean;
  /** Brighter than a standard screen can show. */
  hdr?: boolean;
  /** Stored as its mirror image, as some front cameras do. */
  mirrored?: boolean;
  /** A stored pixel's width over its height, where they differ. `width` and `height` count square pixels. */
  pixelAspect?: number;
  /** A TIFF that only ImageMagick reads, because of its compression or its floating-point samples. */
  rarePacking?: boolean;
  /** The index of each page among a TIFF's images, if the file also contains thumbnails or masks. */
  places?: number[];
  /** For a vector picture: the resolution at which it has this width and height. */
  dpi?: number;
  /** An SVG that links to external pictures. */
  hasLinks?: boolean;
  /** An SVG that uses something that librsvg lacks, or renders differently from a browser. */
  needsBrowser?: boolean;
}

/** What a file's headers say. The size is in stored pixels, and `pixelAspect` has not been validated. */
export interface Header extends Omit<PictureFacts, "family" | "format"> {
  /** An SVG that states no size, so it is as large as what it draws. */
  isUnsized?: boolean;
}

export const traitsOf = (format: string): NonNullable<Format["picture"]> => formatOf(format).picture ?? {};
