import {
  checkPixelLimit,
  checkSideLimit,
  frameOf,
  resultSize,
  type Size,
} from "@filewright/protocol/rules/picture/geometry";
import { plausibleAspect, squaredSize } from "@filewright/protocol/rules/picture/pixel-aspect";
import sharp, { type Metadata, type Sharp } from "sharp";
import type { Page } from "../../pipeline/step.ts";
import { encode } from "./encode.ts";
import { openFramed } from "./frame.ts";
import { coloursOf, delaysOf, hasAlphaChannel, isDeep, isSvg, metadataOf } from "./open.ts";
import type { RenderRequest } from "./requests.ts";
import { statedAspects } from "./stated-aspects.ts";
import { removeThumbnail } from "./thumbnail.ts";

const WHITE = "#ffffff";
const TRANSPARENT = "#ffffff00";
/** What sharp reports for a file that states no resolution. */
const DEFAULT_DPI = 72;

const hasGreyProfile = (source: Metadata): boolean =>
  coloursOf(source) === "grey" && source.icc?.toString("latin1", 16, 20) === "GRAY";

function setColourSpace(picture: Sharp, source: Metadata, { traits, options }: RenderRequest): void {
  const isGrey = traits.colours === "grey" || (["bilevel", "grey"].includes(coloursOf(source)) && !options.background);
  const staysDeep = traits.deep && isDeep(source);
  if (options.background && source.channels < 3) picture.pipelineColourspace(staysDeep ? "rgb16" : "srgb");
  if (isGrey) picture.toColourspace(staysDeep ? "grey16" : "b-w");
  else if (staysDeep) picture.toColourspace("rgb16");
  // sharp works on 16-bit pictures with a profile in Display P3, and would leave them there.
  if (source.space === "rgb16" && source.hasProfile) picture.withIccProfile("srgb", { attach: false });
  // sharp applies a grey picture's profile only when it converts the result to another.
  if (hasGreyProfile(source)) picture.withIccProfile("sgrey", { attach: false });
}

/** Scaling leaves fainter ripples around a shape, which would become a white ring. */
const FAINTEST_ALPHA = 8;

/** GIF has no partial transparency. Its encoder would drop faint pixels, so they are blended with white first. */
async function hardenTransparency(picture: Sharp, { height: pageHeight }: Size): Promise<Sharp> {
  const { data, info } = await picture.toColourspace("srgb").ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  for (let at = 3; at < data.length; at += 4) {
    const alpha = data[at] ?? 0;
    if (alpha === 255) continue;
    for (let channel = at - 3; channel < at; channel += 1) {
      data[channel] = Math.round(255 - ((255 - (data[channel] ?? 0)) * alpha) / 255);
    }
    data[at] = alpha < FAINTEST_ALPHA ? 0 : 255;
  }
  const raw = { width: info.width, height: info.height, channels: 4, pageHeight } as const;
  return sharp(data, { raw, limitInputPixels: false, animated: true });
}

/** The resolution once the pixels are square. sharp reports only the stored picture's horizontal one. */
function dpiOf({ density, orientation = 1 }: Metadata, aspect: number): number | undefined {
  const dpi = density && density * Math.max(1, orientation > 4 ? 1 / aspect : aspect);
  return dpi === DEFAULT_DPI ? undefined : dpi;
}

/** Writes an intermediate file with square pixels in standard colours, for work that sharp cannot do in one pass. */
async function renderPlain(page: Page, request: RenderRequest): Promise<Page> {
  const { keep_metadata } = request.options;
  const traits = { ...request.traits, transparency: "soft", longestSide: undefined } as const;
  const encoding = traits.animation ? "webp" : "png";
  const path = `plain.${encoding}`;
  await renderPage(page, path, { ...request, traits, encoding, effort: "lossless", options: { keep_metadata } });
  return { path };
}

/** Writes one page upright, in sRGB and square pixels, at the requested size, with only what the target supports. */
export async function renderPage({ path, page }: Page, output: string, request: RenderRequest): Promise<void> {
  const { traits, options, target, megapixels } = request;
  const source = await metadataOf(path, { page });
  const delay = traits.animation ? delaysOf(source) : [];
  const animation = delay.length > 1 ? { delay, loop: source.loop } : undefined;
  const aspects = statedAspects(path, source, page);
  const aspect = request.pixelAspect ?? plausibleAspect(aspects[0]) ?? 1;
  const squared = squaredSize(source.autoOrient, aspect);
  const size = resultSize(squared, options);
  for (const each of [source, size]) checkPixelLimit(each, megapixels, delay.length || 1);
  checkSideLimit(size, target, traits.longestSide);

  const fit = options.fit === "cover" || options.fit === "contain" ? options.fit : "fill";
  // sharp resizes only once, and a grey profile no longer fits once the pixels have three channels.
  const resizesTwice = aspect !== 1 && (fit !== "fill" || options.crop || options.rotate);
  if (resizesTwice || (hasGreyProfile(source) && (options.background || traits.transparency === "hard"))) {
    return renderPage(await renderPlain({ path, page }, request), output, { ...request, pixelAspect: 1 });
  }

  // Many cameras embed the standard profile, and converting from it would take as long as writing a JPEG.
  const ignoreIcc = source.space === "srgb" && source.icc?.includes("sRGB IEC61966-2.1");
  const reading = { ignoreIcc, ...(animation ? { animated: true } : { page, autoOrient: true }) };
  let picture = await openFramed(path, reading, source.autoOrient, request);
  const background = options.background ?? (traits.transparency ? undefined : WHITE);
  const differs = (whole: Size): boolean => {
    const { width, height } = frameOf(whole, options);
    return size.width !== width || size.height !== height;
  };
  const isResized = differs(source.autoOrient) || isSvg(path);
  // A fax whose rows are only repeated stays black and white.
  const isBilevel = coloursOf(source) === "bilevel" && !source.hasAlpha && !differs(squared) && !options.background;
  if (background && hasAlphaChannel(source)) picture.flatten({ background });
  const kernel = isBilevel ? "nearest" : undefined;
  if (isResized) picture.resize({ ...size, fit, kernel, background: background ?? TRANSPARENT });
  setColourSpace(picture, source, request);

  const mayBeSoft = hasAlphaChannel(source) && (isResized || source.format !== "gif");
  if (traits.transparency === "hard" && !background && mayBeSoft) picture = await hardenTransparency(picture, size);
  const dpi = dpiOf(source, aspect);
  const keepsMetadata = options.keep_metadata && traits.metadata;
  if (keepsMetadata) picture.keepExif().keepXmp();
  // sharp would pass unequal densities on.
  const isUneven = aspects.some((stated) => stated !== 1) && (keepsMetadata || request.encoding === "png");
  if (isUneven || (dpi && request.encoding === "jpeg")) {
    picture.withDensity(dpi ?? DEFAULT_DPI);
    // The resolution is stored in EXIF, and sharp would keep the other EXIF fields too.
    if (!keepsMetadata) picture.withExif({ IFD0: {} });
  }

  const pixels = size.width * size.height * (delay.length || 1);
  await encode(picture, { pixels, isBilevel, dpi, animation }, request).toFile(output);
  if (keepsMetadata) await removeThumbnail(output);
}
