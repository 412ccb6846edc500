import { readFile } from "node:fs/promises";
import sharp from "sharp";
import { expect } from "vitest";
import { saved } from "../../../apps/server/test/media.ts";
import { look, magick } from "../../../apps/server/test/pictures.ts";
import { program, scratchPath } from "../../../apps/server/test/programs.ts";

export const PLACE = ["-GPSLatitude=59.9", "-GPSAreaInformation=Oslo", "-XMP:City=Oslo"];

/** Detail at every scale and in every colour, the same on each run. */
export const scene = (name: string, size: string, ...flags: string[]) =>
  magick(name, "-seed", "7", "-size", size, "plasma:fractal", "-depth", "8", ...flags);

/** A copy with these tags. */
export async function tagged(source: string, name: string, ...tags: string[]) {
  const path = await saved(name, await readFile(source));
  await program(["exiftool", "-q", "-overwrite_original", ...tags, path]);
  return path;
}

export async function withProfile(source: string, name: string, profile: string) {
  const path = scratchPath(name);
  await sharp(source).withIccProfile(profile).toFile(path);
  return path;
}

/** Compares the stored pixels, so a result that leaves its turn or its colours to a tag fails. */
export async function expectAlike(found: string, wanted: string, tolerance = 3) {
  const [one, other] = await Promise.all([look(found), look(wanted)]);
  expect([one.width, one.height]).toEqual([other.width, other.height]);
  const shown = (data: Buffer, at: number) => (at % 4 === 3 ? data[at] : (data[at] * data[at | 3]) / 255);
  const off = one.data.reduce((sum, _, at) => sum + Math.abs(shown(one.data, at) - shown(other.data, at)), 0);
  expect(off / one.data.length, found).toBeLessThan(tolerance);
}

/** The width and height of each page as a viewer shows it, in whole points. */
export async function pageSizes(pdf: string) {
  const info = await program(["pdfinfo", "-l", "99", pdf]);
  return [...info.matchAll(/size: +([\d.]+) x ([\d.]+).*\n.*rot: +(\d+)/g)].map(([, width, height, turn]) =>
    (Number(turn) % 180 ? [height, width] : [width, height]).map((side) => Math.round(Number(side))),
  );
}
