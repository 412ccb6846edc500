import { type Box, clamp } from "@filewright/protocol";
import type { Size } from "@filewright/protocol/rules/picture/geometry";

/**
 * The box nearest to `wanted` that has the aspect ratio and lies inside the picture. Its edges are whole pixels, so
 * that rounding on the server cannot change the ratio.
 */
export function cropWithin(picture: Size, ratio: number, wanted: Omit<Box, "height">): Box {
  const widest = Math.min(picture.width, picture.height * ratio);
  const width = Math.round(clamp(wanted.width * picture.width, widest / 10, widest)) || 1;
  const height = clamp(Math.round(width / ratio), 1, picture.height);
  return {
    left: clamp(Math.round(wanted.left * picture.width), 0, picture.width - width) / picture.width,
    top: clamp(Math.round(wanted.top * picture.height), 0, picture.height - height) / picture.height,
    width: width / picture.width,
    height: height / picture.height,
  };
}

/** The largest box with the aspect ratio, in the middle of the picture. */
export function largestCrop(picture: Size, ratio: number): Box {
  const { width, height } = cropWithin(picture, ratio, { left: 0, top: 0, width: 1 });
  return cropWithin(picture, ratio, { left: (1 - width) / 2, top: (1 - height) / 2, width });
}
