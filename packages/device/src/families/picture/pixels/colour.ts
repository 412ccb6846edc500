import { indexOfText, textOf } from "@filewright/protocol/rules/picture/bytes";
import type { Header } from "../headers/header.ts";
import type { Pixels } from "./raster.ts";

/** Little CMS's codes for pixels of four bytes, by the profile's colour space. It skips the bytes that it needs not. */
const LAYOUTS = { "RGB ": 0x40099, GRAY: 0x30189, CMYK: 0x60021 };
const PERCEPTUAL = 0;
const BYTES_AT_ONCE = 2 ** 20;

/** From linear BT.2020 and Display P3 to linear sRGB, by their code points. */
const TO_SRGB: Record<number, number[]> = {
  9: [1.6605, -0.5876, -0.0728, -0.1246, 1.1329, -0.0083, -0.0182, -0.1006, 1.1187],
  12: [1.2249, -0.2249, 0, -0.0421, 1.0421, 0, -0.0196, -0.0786, 1.0983],
};
const LIGHT_STEPS = 16_383;

export type ColourSpace = keyof typeof LAYOUTS;

export function colourSpaceOf({ isCmyk, colours }: Header): ColourSpace {
  return isCmyk ? "CMYK" : colours === "grey" || colours === "bilevel" ? "GRAY" : "RGB ";
}

/** Viewers ignore a profile that is for other channels than the picture's. */
export function profileOf(header: Header): Uint8Array | undefined {
  return header.profile && textOf(header.profile, 16, 20) === colourSpaceOf(header) ? header.profile : undefined;
}

/** Converts the pixels to sRGB where they lie. Returns false if the profile cannot be read. */
export async function applyProfile(data: Pixels["data"], profile: Uint8Array, space: ColourSpace): Promise<boolean> {
  const { lcms } = await import("../../../libraries/lcms.ts");
  const buffer = lcms._malloc(Math.max(profile.length, BYTES_AT_ONCE));
  lcms.HEAPU8.set(profile, buffer);
  const [from, to] = [lcms._cmsOpenProfileFromMem(buffer, profile.length), lcms._cmsCreate_sRGBProfile()];
  const transform = from && lcms._cmsCreateTransform(from, LAYOUTS[space], to, LAYOUTS["RGB "], PERCEPTUAL, 0);
  for (let at = 0; transform && at < data.length; at += BYTES_AT_ONCE) {
    const part = data.subarray(at, at + BYTES_AT_ONCE);
    lcms.HEAPU8.set(part, buffer);
    lcms._cmsDoTransform(transform, buffer, buffer, part.length / 4);
    part.set(lcms.HEAPU8.subarray(buffer, buffer + part.length));
  }
  if (transform) lcms._cmsDeleteTransform(transform);
  for (const opened of [from, to]) lcms._cmsCloseProfile(opened);
  lcms._free(buffer);
  return transform !== 0;
}

const lightOf = (value: number): number => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
const srgbOf = (light: number): number => (light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055);

function applyMatrix(data: Pixels["data"], matrix: number[]): void {
  const lights = Float64Array.from({ length: 256 }, (_, value) => LIGHT_STEPS * lightOf(value / 255));
  const values = Uint8ClampedArray.from({ length: LIGHT_STEPS + 1 }, (_, step) => 255 * srgbOf(step / LIGHT_STEPS));
  for (let at = 0; at < data.length; at += 4) {
    const red = lights[data[at] as number] as number;
    const green = lights[data[at + 1] as number] as number;
    const blue = lights[data[at + 2] as number] as number;
    for (let channel = 0, row = 0; channel < 3; channel += 1, row += 3) {
      const light =
        red * (matrix[row] as number) + green * (matrix[row + 1] as number) + blue * (matrix[row + 2] as number);
      data[at + channel] = values[Math.max(0, Math.min(LIGHT_STEPS, (light + 0.5) | 0))] as number;
    }
  }
}

/** Browsers do this differently from each other, and some convert to the screen's colours instead. */
export async function toSrgb({ data }: Pixels, header: Header): Promise<void> {
  // Inks are converted when they are decoded.
  if (header.isCmyk) return;
  const [profile, matrix] = [profileOf(header), TO_SRGB[header.signal?.primaries ?? 0]];
  if (profile && indexOfText(profile, "sRGB IEC61966-2.1") < 0)
    await applyProfile(data, profile, colourSpaceOf(header));
  else if (!profile && matrix) applyMatrix(data, matrix);
}
