import type { Header, PictureFacts } from "@filewright/protocol/rules/picture/facts";
import { traitsOf } from "@filewright/protocol/rules/picture/facts";
import { checkPixelLimit } from "@filewright/protocol/rules/picture/geometry";
import { plausibleAspect, squaredSize } from "@filewright/protocol/rules/picture/pixel-aspect";
import { isWindowsCeBitmap } from "@filewright/protocol/rules/picture/recognise";
import { damagedFile, ServiceError } from "../../errors.ts";
import { CHROMIUM_NEEDS } from "../../platform/sandbox/chromium-needs.ts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";
import type { Candidate } from "../family.ts";
import { ASTROPY_NEEDS, describeFits } from "./engines/astropy/client.ts";
import { describeWithMagick, MAGICK_NEEDS, MAGICK_READS } from "./engines/imagemagick/client.ts";
import { describeJpegXl, LIBJXL_NEEDS } from "./engines/libjxl/client.ts";
import { describeRaw, LIBRAW_NEEDS } from "./engines/libraw/client.ts";
import { describeWithPillow, PILLOW_NEEDS } from "./engines/pillow/client.ts";
import { describeDicom, PYDICOM_NEEDS } from "./engines/pydicom/client.ts";
import { describeWithSharp, findTiffPages, SHARP_READS } from "./engines/sharp/client.ts";
import { measureInBrowser } from "./svg/browser.ts";

/** sharp is installed with the server. Each of these reads only some formats. */
export const INSPECT_NEEDS = [
  ASTROPY_NEEDS,
  MAGICK_NEEDS,
  PILLOW_NEEDS,
  PYDICOM_NEEDS,
  LIBJXL_NEEDS,
  LIBRAW_NEEDS,
  CHROMIUM_NEEDS,
];

type Describer = (workspace: Workspace, path: string, format: string) => Promise<Header>;

async function describeTiffPictures(workspace: Workspace, path: string, format: string): Promise<Header> {
  try {
    return await describeWithSharp(workspace, path, format);
  } catch (error) {
    if (!(error instanceof ServiceError && error.code === "damaged_file")) throw error;
    return { ...(await describeWithMagick(workspace, path, format)), rarePacking: true };
  }
}

async function describeTiff(workspace: Workspace, path: string, format: string): Promise<Header> {
  const { pages: count, ...header } = await describeTiffPictures(workspace, path, format);
  if (!count) return header;
  const places = await findTiffPages(workspace, path, count);
  return { ...header, ...(places.length > 1 && { pages: places.length }), ...(places.length < count && { places }) };
}

function describerOf(format: string): Describer {
  if (format === "tiff") return describeTiff;
  if (SHARP_READS.includes(format)) return describeWithSharp;
  if (MAGICK_READS.includes(format)) return describeWithMagick;
  if (traitsOf(format).cameraRaw) return describeRaw;
  if (format === "fits") return describeFits;
  if (format === "jxl") return describeJpegXl;
  return format === "dcm" ? describeDicom : describeWithPillow;
}

export async function inspectPicture({ path, format, head }: Candidate, workspace: Workspace): Promise<PictureFacts> {
  if (format.id === "bmp" && isWindowsCeBitmap(head)) {
    throw new ServiceError(
      "unsupported_conversion",
      "A BMP of 2 bits a pixel is unsupported. Save it again with more colours.",
    );
  }
  const { isUnsized, ...stated } = await describerOf(format.id)(workspace, path, format.id);
  const pixelAspect = plausibleAspect(stated.pixelAspect);
  const measured = isUnsized && stated.needsBrowser ? await measureInBrowser(workspace, path) : undefined;
  const header = { ...stated, ...squaredSize(measured ?? stated, pixelAspect), pixelAspect };
  if (!(header.width > 0 && header.height > 0)) throw damagedFile(format.id.toUpperCase());
  checkPixelLimit(header, workspace.settings.FILEWRIGHT_MAX_MEGAPIXELS);
  // Some programs mark every PNG as animated.
  const isStillApng = format.id === "apng" && header.frames === 1;
  return { family: "picture", format: isStillApng ? "png" : format.id, ...header };
}
