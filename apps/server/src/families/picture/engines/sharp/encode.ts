import { ditherAt } from "@filewright/protocol/rules/picture/compress";
import type { AnimationOptions, Sharp } from "sharp";
import type { RenderSettings } from "./requests.ts";

/** Above this, an encoder's last few per cent of size cost more time than they are worth. */
const LARGE_PIXELS = 2e6;
const MM_PER_INCH = 25.4;
/** Browsers slow down a GIF frame that is any shorter. */
const SHORTEST_GIF_DELAY_MS = 20;

interface Content {
  pixels: number;
  isBilevel: boolean;
  dpi?: number;
  animation?: AnimationOptions & { delay: number[] };
}

type Encoder = (picture: Sharp, settings: Content & { quality?: number; effort: RenderSettings["effort"] }) => Sharp;

/** It rises slowly at first, and reaches sharp's limit at quality 30. */
const frameErrorAt = (quality: number): number =>
  Math.min(32, Math.max((100 - quality) / 5, (100 - quality) ** 2 / 153));

const ENCODERS: Record<string, Encoder> = {
  jpeg: (picture, { quality = 88, effort }) =>
    picture.jpeg({ quality, mozjpeg: effort === "smallest", chromaSubsampling: quality >= 90 ? "4:4:4" : "4:2:0" }),

  png(picture, { pixels, isBilevel, quality, effort }) {
    const compressionLevel = effort ? { lossless: 1, smallest: 9 }[effort] : pixels > LARGE_PIXELS ? 3 : 6;
    if (isBilevel) return picture.png({ compressionLevel, colours: 2, palette: false });
    if (effort === "smallest" && quality) {
      return picture.png({ compressionLevel, palette: true, quality, dither: ditherAt(quality), effort: 5 });
    }
    return picture.png({ compressionLevel, adaptiveFiltering: effort !== "lossless" });
  },

  gif: (picture, { pixels, animation, quality, effort }) =>
    picture.gif({
      // A pixel that hardly changes between two frames is not stored again.
      ...(effort === "smallest" && quality && { interFrameMaxError: frameErrorAt(quality), dither: ditherAt(quality) }),
      effort: pixels > LARGE_PIXELS ? 1 : 4,
      keepDuplicateFrames: true,
      ...(animation && { ...animation, delay: animation.delay.map((time) => Math.max(time, SHORTEST_GIF_DELAY_MS)) }),
    }),

  tiff(picture, { isBilevel, dpi = 72, effort }) {
    const resolution = { xres: dpi / MM_PER_INCH, yres: dpi / MM_PER_INCH };
    if (isBilevel) return picture.tiff({ ...resolution, compression: "ccittfax4", bitdepth: 1, miniswhite: true });
    return picture.tiff({ ...resolution, compression: effort === "lossless" ? "none" : "deflate" });
  },

  webp: (picture, { pixels, animation, quality = 80, effort }) =>
    effort === "lossless"
      ? picture.webp({ ...animation, lossless: true, effort: 0 })
      : picture.webp({ ...animation, quality, lossless: quality === 100, effort: pixels > LARGE_PIXELS ? 2 : 4 }),
};

export function encode(picture: Sharp, content: Content, { encoding, options, effort }: RenderSettings): Sharp {
  const encoder = ENCODERS[encoding];
  if (!encoder) throw new Error(`sharp does not write ${encoding}.`);
  return encoder(picture, { ...content, quality: options.quality, effort });
}
