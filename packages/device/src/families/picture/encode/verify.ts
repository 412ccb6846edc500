import { ensure, ServiceError } from "@filewright/protocol/rules/errors";
import { hasContent, isBlank, MIN_COMPARED_SIDE } from "@filewright/protocol/rules/picture/contrast";
import { withRaster } from "../decode/index.ts";
import { readPages } from "../headers/index.ts";
import { contrastOf } from "../pixels/contrast.ts";
import { type Pixels, rasterOf } from "../pixels/raster.ts";

/** The size of a blank picture from the weakest encoder, which is a browser's JPEG encoder with fixed tables. */
const BLANK_BYTES = { fixed: 2500, perPixel: 0.02 };

/** Reopens an encoded picture. As on the server, it is decoded only if its bytes are so few that it may be blank. */
export async function verifyEncoded(content: Blob, format: string, pixels: Pixels): Promise<void> {
  const { width, height } = pixels;
  const [written] = await readPages(content, format).catch(() => []);
  ensure(written, "it could not be opened again");
  ensure(written.width === width && written.height === height, "its size is wrong");
  const mayBeBlank = content.size <= BLANK_BYTES.fixed + BLANK_BYTES.perPixel * width * height;
  if (!mayBeBlank || Math.min(width, height) < MIN_COMPARED_SIDE) return;
  const contrast = await withRaster(written, contrastOf).catch((error: unknown) => {
    // Any other error says that this browser cannot show the pixels, which is no fault of the file.
    ensure(!(error instanceof ServiceError && error.code === "damaged_file"), "it could not be opened again");
  });
  ensure(!contrast || !isBlank(contrast) || !hasContent(await contrastOf(rasterOf(pixels))), "it came out blank");
}
