import type { ConvertOptions } from "@filewright/protocol";
import { resultSize, type Size } from "@filewright/protocol/rules/picture/geometry";
import { PAPERS, type Placement } from "@filewright/protocol/rules/picture/paper";
import type { Page } from "../headers/index.ts";

/** In points. PDF readers take no other pages. */
const SIDE = { shortest: 3, longest: 14_400 };
/** Cameras and screenshots state 72 or 96 whatever their size. Scanners state their real resolution. */
const MIN_REAL_DPI = 97;

const scaled = ({ width, height }: Size, scale: number): Size => ({ width: width * scale, height: height * scale });

/** A scan gets its real size, and any other picture its size on a screen. The server's img2pdf worker does the same. */
export function placementOf({ shown, dpi = 0 }: Page, options: ConvertOptions): Placement {
  const pixels = resultSize(shown, options);
  const [short, long] = [Math.min(pixels.width, pixels.height), Math.max(pixels.width, pixels.height)];
  if (options.page_size) {
    const { width, height } = PAPERS[options.page_size];
    const page = pixels.width > pixels.height ? { width: height, height: width } : { width, height };
    return { page, picture: scaled(pixels, Math.min(width / short, height / long)) };
  }
  const isScan = dpi >= MIN_REAL_DPI && !options.width && !options.height;
  const natural = isScan ? 72 / dpi : Math.min(72 / 96, PAPERS.a4.width / short);
  const picture = scaled(pixels, Math.min(Math.max(natural, SIDE.shortest / short), SIDE.longest / long));
  const page = { width: Math.max(picture.width, SIDE.shortest), height: Math.max(picture.height, SIDE.shortest) };
  return { page, picture };
}
