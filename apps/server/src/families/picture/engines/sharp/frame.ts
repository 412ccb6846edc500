import {
  checkPixelLimit,
  frameOf,
  neededScale,
  quarterTurns,
  type Size,
} from "@filewright/protocol/rules/picture/geometry";
import sharp, { type Sharp, type SharpOptions } from "sharp";
import { isSvg, open } from "./open.ts";
import type { RenderRequest } from "./requests.ts";

const SVG_DPI = 72;

/** sharp cannot rotate an animation, so each frame is rotated as a still. */
async function rotateFrames(animation: Sharp, { width, height }: Size, turns: number): Promise<Sharp> {
  const pixels = await animation.toColourspace("srgb").ensureAlpha().raw().toBuffer();
  const frameBytes = width * height * 4;
  for (let at = 0; at < pixels.length; at += frameBytes) {
    const raw = { width, height, channels: 4 } as const;
    const frame = sharp(pixels.subarray(at, at + frameBytes), { raw, limitInputPixels: false });
    (
      await frame
        .rotate(90 * turns)
        .raw()
        .toBuffer()
    ).copy(pixels, at);
  }
  const [across, pageHeight] = turns % 2 === 0 ? [width, height] : [height, width];
  const raw = { width: across, height: pixels.length / 4 / across, channels: 4, pageHeight } as const;
  return sharp(pixels, { raw, limitInputPixels: false, animated: true });
}

/** Opens a picture, and applies `crop` and `rotate`. `shown` is its size as a viewer shows it. */
export async function openFramed(
  path: string,
  reading: SharpOptions,
  shown: Size,
  { options, megapixels }: RenderRequest,
): Promise<Sharp> {
  const turns = quarterTurns(options);
  if (!options.crop && turns === 0) return open(path, reading);
  // sharp renders a drawing at the result's size only if nothing else comes before the resize.
  const density = isSvg(path) ? Math.max(1, SVG_DPI * neededScale(shown, options)) : undefined;
  let picture = open(path, { ...reading, density });
  const size = density ? await picture.metadata() : shown;
  checkPixelLimit(size, megapixels);
  if (turns > 0) picture = reading.animated ? await rotateFrames(picture, size, turns) : picture.rotate(90 * turns);
  return options.crop ? picture.extract(frameOf(size, options)) : picture;
}
