import { damagedFile } from "@filewright/protocol/rules/errors";
import type { heif_image, heif_image_handle } from "libheif-js/libheif-wasm/libheif.js";
import { needsServer } from "../../../errors.ts";
import type { Page } from "../headers/index.ts";
import { type Raster, rasterIn, wordsOf } from "../pixels/raster.ts";

interface Decoded {
  image: heif_image;
  channels?: { data: Uint8Array; width: number; height: number; stride: number }[];
  code?: unknown;
}

/** libheif crops and turns the picture, but leaves its colours as they are stored. */
export async function decodeHeic({ file, item = 0 }: Page): Promise<Raster> {
  const { libheif } = await import("../../../libraries/libheif.ts");
  const context = libheif.heif_context_alloc();
  let handle: heif_image_handle | undefined;
  try {
    const { code } = libheif.heif_context_read_from_memory(context, file);
    if (code !== libheif.heif_error_code.heif_error_Ok) throw damagedFile("HEIC");
    handle = libheif.heif_js_context_get_image_handle(context, item);
    const { heif_colorspace_RGB: rgb } = libheif.heif_colorspace;
    const { heif_chroma_interleaved_RGBA: rgba } = libheif.heif_chroma;
    const {
      image,
      channels: [plane] = [],
      ...error
    }: Decoded = await libheif.heif_js_decode_image2(handle as heif_image_handle, rgb, rgba);
    if (!plane) {
      const isInvalid = error.code === libheif.heif_error_code.heif_error_Invalid_input;
      throw isInvalid ? damagedFile("HEIC") : needsServer("Reading this HEIC file");
    }
    return {
      ...rasterIn(wordsOf(plane.data), plane, plane.stride / 4),
      close: () => libheif.heif_image_release(image),
    };
  } finally {
    if (handle) libheif.heif_image_handle_release(handle);
    libheif.heif_context_free(context);
  }
}
