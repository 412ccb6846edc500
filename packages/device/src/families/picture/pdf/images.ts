import { textOf } from "@filewright/protocol/rules/picture/bytes";
import type { Size } from "@filewright/protocol/rules/picture/geometry";
import { blobOf } from "../blob-of.ts";
import { type Encoding, encodePixels } from "../encode/index.ts";
import { colourChannels, packRows } from "../encode/png.ts";
import { type Page, readPages } from "../headers/index.ts";
import { bareJpeg } from "../headers/jpeg.ts";
import { colourSpaceOf, profileOf } from "../pixels/colour.ts";
import { isOpaque, type Pixels, wordsOf } from "../pixels/raster.ts";

const CHANNELS = { GRAY: 1, "RGB ": 3, CMYK: 4 };

/** A picture as a PDF stores it. */
export interface PdfImage extends Size {
  channels: number;
  /** The entries of its dictionary that say how to decode `content`. */
  decoding: string;
  content: Blob;
  profile?: Blob;
  mask?: PdfImage;
  orientation?: number;
}

export const bytesOfImage = ({ content, profile, mask }: PdfImage): number =>
  content.size + (profile?.size ?? 0) + (mask?.content.size ?? 0);

/** The same pixels and colour profile, with no metadata. */
export function embedJpeg(page: Page): PdfImage {
  const { width, height, orientation, file, isCmyk } = page;
  const [parts, profile] = [bareJpeg(file), profileOf(page)];
  // Adobe's programs store inks inverted.
  const isInverted = isCmyk && parts.some((part) => textOf(part, 4, 9) === "Adobe");
  return {
    width,
    height,
    orientation,
    channels: CHANNELS[colourSpaceOf(page)],
    decoding: `/Filter /DCTDecode${isInverted ? " /Decode [1 0 1 0 1 0 1 0]" : ""}`,
    content: blobOf(parts),
    profile: profile && blobOf([profile]),
  };
}

export async function asJpeg(pixels: Pixels, encoding: Encoding): Promise<PdfImage> {
  const [page] = await readPages(await encodePixels(pixels, "jpeg", "", encoding), "jpeg");
  return embedJpeg(page);
}

export async function asLossless(pixels: Pixels): Promise<PdfImage> {
  const { width, height } = pixels;
  const imageOf = async (channels: number[]): Promise<PdfImage> => ({
    width,
    height,
    channels: channels.length,
    decoding: `/Filter /FlateDecode /DecodeParms << /Predictor 15 /Colors ${channels.length} /Columns ${width} >>`,
    content: blobOf([await packRows(pixels, channels)]),
  });
  const mask = isOpaque(wordsOf(pixels.data)) ? undefined : await imageOf([3]);
  return { ...(await imageOf(colourChannels(pixels))), mask };
}
