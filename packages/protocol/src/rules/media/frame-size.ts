import type { ConvertOptions } from "../../index.ts";
import type { Size } from "../picture/geometry.ts";

const GIF_SIDE = 480;
const GIF_RATE = 15;

/** Fits a picture inside the width and height asked for, in its own shape. Sides are multiples of `step`. */
export function fitSize(shown: Size, { width, height }: Partial<Size>, step = 1): Size {
  const scale = width || height ? Math.min((width ?? Infinity) / shown.width, (height ?? Infinity) / shown.height) : 1;
  const side = (length: number): number => Math.max(1, Math.round((length * scale) / step)) * step;
  return { width: side(shown.width), height: side(shown.height) };
}

/** A GIF at a video's full size and rate would be many times as large as the video. */
export function gifShape(video: Size & { frameRate: number }, options: ConvertOptions): Size & { frameRate: number } {
  const box = { width: Math.min(video.width, GIF_SIDE), height: Math.min(video.height, GIF_SIDE) };
  return {
    ...fitSize(video, options.width || options.height ? options : box),
    // Browsers slow down anything faster than 50.
    frameRate: Math.min(options.frame_rate ?? Math.min(video.frameRate, GIF_RATE), 50),
  };
}
