import { formatOf } from "@filewright/protocol/catalogue";
import { damagedFile } from "@filewright/protocol/rules/errors";
import { joinBytes } from "@filewright/protocol/rules/picture/bytes";
import { needsServer } from "../../../errors.ts";
import { blobOf } from "../blob-of.ts";
import { writePng } from "../encode/png.ts";
import type { Page } from "../headers/index.ts";
import { emptyPixels, type Pixels, type Raster, wholeOf, wordsOf } from "../pixels/raster.ts";

/** Browsers refuse some valid pictures that are larger than this. */
const ALWAYS_DECODED = { side: 16_000, pixels: 50e6 };
const OPAQUE = 0xff << 24;

const bitmapOf = (file: Blob): Promise<ImageBitmap> =>
  createImageBitmap(file, { colorSpaceConversion: "none", premultiplyAlpha: "none" });

/** Gives a bitmap's own bytes. A canvas would round the colours of faint pixels, and has a size limit. */
function throughFrame(bitmap: ImageBitmap): Raster {
  const frame = new VideoFrame(bitmap, { timestamp: 0 });
  const format = frame.format ?? "";
  if (!/^(?:RGB|BGR)[AX]$/.test(format)) {
    frame.close();
    throw new Error(`The frame's format is ${format}.`);
  }
  const [isReversed, alpha] = [format.startsWith("B"), format.endsWith("X") ? OPAQUE : 0];
  let buffer = new Int32Array();
  return {
    width: bitmap.width,
    height: bitmap.height,
    close: () => frame.close(),
    async read({ left: x, top: y, width, height }) {
      if (buffer.length !== width * height) buffer = new Int32Array(width * height);
      const words = buffer;
      await frame.copyTo(words, { rect: { x, y, width, height } });
      for (let at = 0; at < words.length; at += 1) {
        const pixel = (words[at] as number) | alpha;
        words[at] = isReversed ? (pixel & 0xff00ff00) | ((pixel & 255) << 16) | ((pixel >> 16) & 255) : pixel;
      }
      return words;
    },
  };
}

/** For browsers without `VideoFrame`. The canvas holds only a strip, which is below every browser's limit. */
function throughCanvas(bitmap: ImageBitmap): Raster {
  return {
    width: bitmap.width,
    height: bitmap.height,
    read({ left, top, width, height }) {
      const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
      if (!context) throw needsServer("Reading this picture");
      // A canvas that has no memory stays empty without an error, which this pixel would show.
      context.fillRect(0, 0, 1, 1);
      if (context.getImageData(0, 0, 1, 1).data[3] === 0) throw needsServer("Reading this picture");
      context.clearRect(0, 0, 1, 1);
      context.drawImage(bitmap, -left, -top);
      return wordsOf(context.getImageData(0, 0, width, height).data);
    },
  };
}

function testCard(alpha: number): Pixels {
  const card = emptyPixels({ width: 64, height: 64 });
  for (let at = 0; at < card.data.length; at += 1) card.data[at] = at % 4 === 3 ? alpha : (at * at) % 251;
  return card;
}

/** To prevent fingerprinting, a browser may add noise to the pixels that a page reads, or replace them. */
async function isFaithful(open: (bitmap: ImageBitmap) => Raster, alpha: number, tolerance: number): Promise<boolean> {
  const card = testCard(alpha);
  try {
    const raster = open(await bitmapOf(await writePng(card)));
    const found = new Uint8Array((await raster.read(wholeOf(card))).buffer);
    raster.close?.();
    return card.data.every((value, at) => Math.abs(value - (found[at] ?? Number.NaN)) <= tolerance);
  } catch {
    return false;
  }
}

let trusted: Promise<{ frame: boolean; canvas: boolean }> | undefined;

/** Which ways to read pixels work in this browser. Noise that nobody can see is accepted from a canvas. */
export function trustedReaders(): NonNullable<typeof trusted> {
  trusted ??= (async () => ({
    frame: await isFaithful(throughFrame, 3, 0),
    canvas: await isFaithful(throughCanvas, 255, 2),
  }))();
  return trusted;
}

async function rasterOfBitmap(bitmap: ImageBitmap, isTurned = false): Promise<Raster> {
  const { frame, canvas } = await trustedReaders();
  try {
    // Chromium turns an AVIF only when it is drawn, so a frame has the stored pixels.
    if (frame && !isTurned) return throughFrame(bitmap);
  } catch {
    // A frame cannot hold every bitmap, such as a very long one.
  }
  if (canvas) return throughCanvas(bitmap);
  throw needsServer("Reading pictures with this browser's privacy settings");
}

/** Decodes the first frame. It leaves the colours, and the turn that EXIF asks for, as they are stored. */
export async function decodeInBrowser(page: Page): Promise<Raster> {
  const { file, untagged, format, width, height } = page;
  const label = format.toUpperCase();
  // Firefox looks for the signature only in a Blob's first part.
  const bitmap = await bitmapOf(blobOf([untagged ? joinBytes(untagged) : file], formatOf(format).mime)).catch(() => {
    const isSmall = Math.max(width, height) <= ALWAYS_DECODED.side && width * height <= ALWAYS_DECODED.pixels;
    // Browsers lack some parts of AVIF and BMP.
    throw isSmall && !["avif", "bmp"].includes(format) ? damagedFile(label) : needsServer(`Reading this ${label} file`);
  });
  const raster = await rasterOfBitmap(bitmap, page.isTurned);
  return {
    ...raster,
    close() {
      raster.close?.();
      bitmap.close();
    },
  };
}
