import type { Box, ConvertOptions } from "../../index.ts";
import { ServiceError } from "../errors.ts";

export interface Size {
  width: number;
  height: number;
}

export type SizeOptions = Pick<ConvertOptions, "width" | "height" | "fit" | "resolution" | "crop" | "rotate">;

/** From 0 to 3, clockwise. */
export const quarterTurns = ({ rotate = 0 }: SizeOptions): number => (rotate / 90 + 4) % 4;

/** The pixels that `crop` keeps, measured on the picture after `rotate`. It has at least one pixel. */
export function frameOf(source: Size, options: SizeOptions): Box {
  const { crop = { left: 0, top: 0, width: 1, height: 1 } } = options;
  const span = (start: number, length: number, side: number): [number, number] => {
    const pixels = Math.min(side, Math.max(1, Math.round(length * side)));
    return [Math.min(Math.round(start * side), side - pixels), pixels];
  };
  let [left, width] = span(crop.left, crop.width, source.width);
  let [top, height] = span(crop.top, crop.height, source.height);
  for (let turn = 0; turn < quarterTurns(options); turn += 1) {
    const fullHeight = turn % 2 === 0 ? source.height : source.width;
    [left, top, width, height] = [fullHeight - top - height, left, height, width];
  }
  return { left, top, width, height };
}

/** The size that the options ask for. One side alone, or both with the default fit, keeps the aspect ratio. */
export function resultSize(whole: Size & { dpi?: number }, options: SizeOptions): Size {
  const { width, height, fit, resolution } = options;
  const source = { ...whole, ...frameOf(whole, options) };
  if (width && height && fit && fit !== "inside") return { width, height };
  const unbounded = Number.POSITIVE_INFINITY;
  const ownScale = resolution && source.dpi ? resolution / source.dpi : 1;
  const scale =
    width || height ? Math.min((width ?? unbounded) / source.width, (height ?? unbounded) / source.height) : ownScale;
  const scaled = (side: number): number => Math.max(1, Math.round(side * scale));
  return { width: scaled(source.width), height: scaled(source.height) };
}

/** The scale at which the whole picture has enough pixels for the result. */
export function neededScale(source: Size & { dpi?: number }, options: SizeOptions): number {
  const [wanted, frame] = [resultSize(source, options), frameOf(source, options)];
  return Math.max(wanted.width / frame.width, wanted.height / frame.height);
}

export function checkPixelLimit({ width, height }: Size, limit: number, frames = 1): void {
  const megapixels = Math.ceil((width * height * frames) / 1e6);
  if (megapixels <= limit) return;
  throw new ServiceError(
    "limit_exceeded",
    `This picture comes to ${megapixels} megapixels, and the limit is ${limit}. Make it smaller and try again.`,
    { megapixels, limit },
  );
}

export function checkSideLimit({ width, height }: Size, format: string, limit?: number): void {
  if (!limit || Math.max(width, height) <= limit) return;
  const name = format.toUpperCase();
  throw new ServiceError(
    "limit_exceeded",
    `A side of a ${name} picture can be ${limit} pixels at most here. Set a smaller size, or use PNG or TIFF.`,
    { format: name, limit },
  );
}
