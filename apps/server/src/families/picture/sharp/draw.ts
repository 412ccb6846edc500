import sharp, { type Metadata, type Sharp } from "sharp";
import { refuseIfTooLong, refuseIfVast, resultSize, type Size } from "../geometry.ts";
import { encode } from "./encode.ts";
import { coloursOf, delaysOf, holdsAlpha, isDeep, open } from "./open.ts";
import type { DrawRequest, Sheet } from "./requests.ts";

const WHITE = "#ffffff";
const CLEAR = "#ffffff00";
/** What sharp reports for a file that states no resolution. */
const UNSTATED_DPI = 72;

function setColourSpace(picture: Sharp, source: Metadata, { traits, options }: DrawRequest): void {
  const isGrey = ["bilevel", "grey"].includes(coloursOf(source)) && !options.background;
  const staysDeep = traits.deep && isDeep(source);
  if (options.background && source.channels < 3) picture.pipelineColourspace(staysDeep ? "rgb16" : "srgb");
  if (isGrey) picture.toColourspace(staysDeep ? "grey16" : "b-w");
  else if (staysDeep) picture.toColourspace("rgb16");
  // sharp works on 16-bit pictures with a profile in Display P3, and would leave them there.
  if (source.space === "rgb16" && source.hasProfile) picture.withIccProfile("srgb", { attach: false });
}

/** GIF's pixels are clear or solid. Its encoder would drop faint ones, so they are blended with white first. */
async function hardenTransparency(picture: Sharp, { height: pageHeight }: Size): Promise<Sharp> {
  const { data, info } = await picture.toColourspace("srgb").ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  for (let at = 3; at < data.length; at += 4) {
    const alpha = data[at] ?? 0;
    if (alpha === 255) continue;
    for (let channel = at - 3; channel < at; channel += 1) {
      data[channel] = Math.round(255 - ((255 - (data[channel] ?? 0)) * alpha) / 255);
    }
    data[at] = alpha === 0 ? 0 : 255;
  }
  const raw = { width: info.width, height: info.height, channels: 4, pageHeight } as const;
  return sharp(data, { raw, limitInputPixels: false, animated: true });
}

/** Writes one sheet upright, in sRGB, at the size asked for, and with no more than the target holds. */
export async function draw({ path, page }: Sheet, output: string, request: DrawRequest): Promise<void> {
  const { traits, options, target, megapixels } = request;
  const source = await open(path, { page }).metadata();
  const delay = traits.animation ? delaysOf(source) : [];
  const animation = delay.length > 1 ? { delay, loop: source.loop } : undefined;
  const size = resultSize(source.autoOrient, options);
  for (const each of [source, size]) refuseIfVast(each, megapixels, delay.length || 1);
  refuseIfTooLong(size, target, traits.longestSide);

  // Many cameras embed the standard profile, and converting from it would take as long as writing a JPEG.
  const ignoreIcc = source.space === "srgb" && source.icc?.includes("sRGB IEC61966-2.1");
  let picture = open(path, { ignoreIcc, ...(animation ? { animated: true } : { page, autoOrient: true }) });
  const background = options.background ?? (traits.transparency ? undefined : WHITE);
  const isResized = size.width !== source.autoOrient.width || size.height !== source.autoOrient.height;
  const fit = options.fit === "cover" || options.fit === "contain" ? options.fit : "fill";
  if (background && holdsAlpha(source)) picture.flatten({ background });
  if (isResized) picture.resize({ ...size, fit, background: background ?? CLEAR });
  setColourSpace(picture, source, request);

  const mayBeSoft = holdsAlpha(source) && (isResized || source.format !== "gif");
  if (traits.transparency === "hard" && !background && mayBeSoft) picture = await hardenTransparency(picture, size);
  const dpi = source.density === UNSTATED_DPI ? undefined : source.density;
  if (options.keep_metadata && traits.metadata) picture.keepExif().keepXmp();
  // A JPEG's resolution travels in EXIF, and sharp would keep all the rest of that too.
  else if (dpi && request.encoding === "jpeg") picture.withDensity(dpi).withExif({ IFD0: {} });

  const isBilevel = coloursOf(source) === "bilevel" && !source.hasAlpha && !isResized && !options.background;
  const pixels = size.width * size.height * (delay.length || 1);
  await encode(picture, { pixels, isBilevel, dpi, animation }, request).toFile(output);
}
