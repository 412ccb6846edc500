import type { Box } from "@filewright/protocol";
import { formatOf } from "@filewright/protocol/catalogue";
import { damagedFile } from "@filewright/protocol/rules/errors";
import { joinBytes } from "@filewright/protocol/rules/picture/bytes";
import { needsServer } from "../../../errors.ts";
import { blobOf } from "../blob-of.ts";
import { writePng } from "../encode/png.ts";
import type { Page } from "../headers/index.ts";
import { emptyPixels, type Raster, rasterOf, wordsOf } from "../pixels/raster.ts";

/** Browsers refuse some valid pictures that are larger than this. */
const ALWAYS_DECODED = { side: 16_000, pixels: 50e6 };
const OPAQUE = 0xff << 24;

const AS_STORED = { colorSpaceConversion: "none", premultiplyAlpha: "none" } as const;

type Reader = (bitmap: ImageBitmap, box: Box) => Int32Array | Promise<Int32Array>;

/** Gives a bitmap's own bytes. A canvas would round the colours of faint pixels. */
const throughFrame: Reader = async (bitmap, { left, top, width, height }) => {
  const frame = new VideoFrame(bitmap, { timestamp: 0 });
  try {
    const format = frame.format ?? "";
    if (!/^(?:RGB|BGR)[AX]$/.test(format)) throw new Error(`The frame's format is ${format}.`);
    const [isReversed, alpha] = [format.startsWith("B"), format.endsWith("X") ? OPAQUE : 0];
    const words = new Int32Array(width * height);
    await frame.copyTo(words, { rect: { x: left, y: top, width, height } });
    toRgba(words, isReversed, alpha);
    return words;
  } finally {
    frame.close();
  }
};

function toRgba(words: Int32Array, isReversed: boolean, alpha: number): void {
  for (let at = 0; at < words.length; at += 1) {
    const pixel = (words[at] as number) | alpha;
    words[at] = isReversed ? (pixel & 0xff00ff00) | ((pixel & 255) << 16) | ((pixel >> 16) & 255) : pixel;
  }
}

/** The canvas holds only a strip, which is below every browser's limit. */
const throughCanvas: Reader = (bitmap, { left, top, width, height }) => {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  // A canvas that has no memory stays empty without an error, which this pixel would show.
  context?.fillRect(0, 0, 1, 1);
  if (!context?.getImageData(0, 0, 1, 1).data[3]) throw needsServer("Reading this picture");
  context.clearRect(0, 0, 1, 1);
  context.drawImage(bitmap, -left, -top);
  const { data } = context.getImageData(0, 0, width, height);
  context.canvas.width = 0;
  return wordsOf(data);
};

/** To prevent fingerprinting, a browser may add noise to the pixels that a page reads, or replace them. */
async function isFaithful(read: Reader, alpha: number, tolerance: number): Promise<boolean> {
  const card = emptyPixels({ width: 64, height: 64 });
  for (let at = 0; at < card.data.length; at += 1) card.data[at] = at % 4 === 3 ? alpha : (at * at) % 251;
  const box = { left: 3, top: 5, width: 50, height: 40 };
  try {
    const found = new Uint8Array((await read(await createImageBitmap(await writePng(card), AS_STORED), box)).buffer);
    const wanted = new Uint8Array((await rasterOf(card).read(box)).buffer);
    return wanted.every((value, at) => Math.abs(value - (found[at] ?? Number.NaN)) <= tolerance);
  } catch {
    return false;
  }
}

let trusted: Promise<{ frame: boolean; canvas: boolean; exactCanvas: boolean }> | undefined;

/** Which ways to read pixels work in this browser. Noise that nobody can see is accepted from a canvas. */
export function trustedReaders(): NonNullable<typeof trusted> {
  trusted ??= (async () => ({
    frame: await isFaithful(throughFrame, 3, 0),
    canvas: await isFaithful(throughCanvas, 255, 2),
    exactCanvas: await isFaithful(throughCanvas, 255, 0),
  }))();
  return trusted;
}

/** Whether transparent pixels must pass through a canvas. A GIF has no faint ones, and a HEIC has its own decoder. */
export async function roundsFaintColours(format: string): Promise<boolean> {
  return format !== "heic" && format !== "gif" && !(await trustedReaders()).frame;
}

async function readBox(bitmap: ImageBitmap, box: Box, { isTurned, isOpaque }: Page): Promise<Int32Array> {
  const { frame, canvas, exactCanvas } = await trustedReaders();
  // Firefox copies a whole frame to read any part of it, so a canvas is quicker.
  if (isOpaque && exactCanvas) return throughCanvas(bitmap, box);
  try {
    // Chromium turns an AVIF only when it is drawn, so a frame has the stored pixels.
    if (frame && !isTurned) return await throughFrame(bitmap, box);
  } catch {
    // A frame cannot hold every bitmap, such as a very long one.
  }
  if (canvas) return throughCanvas(bitmap, box);
  throw needsServer("Reading pictures with this browser's privacy settings");
}

/** Decodes the first frame. It leaves the colours, and the turn that EXIF asks for, as they are stored. */
export async function decodeInBrowser(page: Page): Promise<Raster> {
  const { file, untagged, format, width, height } = page;
  const label = format.toUpperCase();
  // Firefox looks for the signature only in a Blob's first part.
  const content = blobOf([untagged ? joinBytes(untagged) : file], formatOf(format).mime);
  const bitmap = await createImageBitmap(content, AS_STORED).catch(() => {
    const isSmall = Math.max(width, height) <= ALWAYS_DECODED.side && width * height <= ALWAYS_DECODED.pixels;
    // Browsers lack some parts of AVIF and BMP.
    throw isSmall && !["avif", "bmp"].includes(format) ? damagedFile(label) : needsServer(`Reading this ${label} file`);
  });
  return {
    width: bitmap.width,
    height: bitmap.height,
    read: (box) => readBox(bitmap, box, page),
    close: () => bitmap.close(),
  };
}
