/** The difference, from 0 to 255, between the lightest and darkest pixel of a thumbnail on each of two backgrounds. */
export interface Contrast {
  onWhite: number;
  onBlack: number;
}

/** Lossy encoders leave a little noise, and only clearly visible content counts as lost. */
const [MAX_BLANK_CONTRAST, MIN_CONTENT_CONTRAST] = [2, 32];
const MAX_PALE_CONTRAST = 12;
/** A smaller result may be too small to show the source's content. */
export const MIN_COMPARED_SIDE = 16;
export const THUMBNAIL_SIDE = 400;

function contrastOn(background: number, pixels: ArrayLike<number>): number {
  const ranges = [0, 1, 2].map((channel) => {
    let [low, high] = [255, 0];
    for (let at = 0; at < pixels.length; at += 4) {
      const shown = background + (((pixels[at + channel] ?? 0) - background) * (pixels[at + 3] ?? 0)) / 255;
      if (shown < low) low = shown;
      if (shown > high) high = shown;
    }
    return high - low;
  });
  return Math.max(...ranges);
}

/** Takes a thumbnail's RGBA pixels. */
export function contrastIn(pixels: ArrayLike<number>): Contrast {
  return { onWhite: contrastOn(255, pixels), onBlack: contrastOn(0, pixels) };
}

export const isBlank = ({ onWhite, onBlack }: Contrast): boolean => Math.max(onWhite, onBlack) <= MAX_BLANK_CONTRAST;

export const hasContent = ({ onWhite, onBlack }: Contrast): boolean =>
  Math.max(onWhite, onBlack) >= MIN_CONTENT_CONTRAST;

export const showsOnWhite = ({ onWhite }: Contrast): boolean => onWhite > MAX_PALE_CONTRAST;

/** For a transparent picture of which nothing shows on white. */
export const DARK_BACKGROUND = "#333333";
