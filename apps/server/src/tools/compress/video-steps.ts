import type { Size } from "@filewright/protocol/rules/picture/geometry";

export interface VideoSetting extends Size {
  quality: number;
}

export interface VideoFloor {
  shortSide: number;
  quality: number;
}

/** Below this quality, a smaller frame looks better than more compression. */
const TURNING_QUALITY = 48;
/** Below this size, more compression looks better again, as far as this quality. */
const SMALL = { shortSide: 360, quality: 30 };
/** The quality at which H.264 needs `BITS_PER_PIXEL` for camera footage. */
export const REFERENCE_QUALITY = 60;
export const BITS_PER_PIXEL = 0.06;
/** Each step makes the video larger by about this share. */
export const STEP_GROWTH = 0.035;
/** Smaller frames have more detail in each pixel, so the size falls more slowly than the area. */
const STEP_SCALE = Math.exp(STEP_GROWTH / 1.5);

/** The settings worth trying for a video, from the smallest result to the largest. No frame is enlarged. */
export function videoSteps(full: Size, floor: VideoFloor, highestQuality: number): VideoSetting[] {
  const steps: VideoSetting[] = [];
  let [scale, quality] = [1, highestQuality];
  const add = (): number =>
    steps.unshift({ width: Math.round(full.width * scale), height: Math.round(full.height * scale), quality });
  const lowerQuality = (lowest: number): void => {
    for (; quality > lowest; add()) quality -= 1;
  };
  const lowerSize = (shortSide: number): void => {
    const least = shortSide / Math.min(full.width, full.height);
    for (; scale > least; add()) scale = Math.max(least, scale / STEP_SCALE);
  };
  add();
  lowerQuality(TURNING_QUALITY);
  lowerSize(SMALL.shortSide);
  lowerQuality(SMALL.quality);
  lowerSize(floor.shortSide);
  lowerQuality(floor.quality);
  return steps;
}
