import { appendFile, readFile, writeFile } from "node:fs/promises";
import { removeLocation } from "@filewright/protocol/rules/picture/location";
import fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { card } from "../../../../../test/pictures.ts";
import { program, scratchPath } from "../../../../../test/programs.ts";

const LOOK = ["-Orientation#=6", "-EXIF:XResolution=300", "-EXIF:YResolution=150"];

async function tagged(name: string, tags: string[], ...flags: string[]) {
  const path = await card(name, "-strip", ...flags);
  await writeFile(path, await sharp(path).withIccProfile("p3").toBuffer());
  await program(["exiftool", "-q", "-overwrite_original", ...LOOK, ...tags, path]);
  return path;
}

test.each(["photo.jpg", "photo.png"])("%s loses every kind of location, and nothing of its look", async (name) => {
  const places = ["-GPSLatitude=59.9", "-GPSAreaInformation=Oslo", "-XMP:City=Oslo", "-IPTC:City=Oslo"];
  const source = await tagged(name, places);
  const cleaned = scratchPath(name);
  await writeFile(cleaned, removeLocation(await readFile(source)) ?? expect.unreachable());
  const tags = await program(["exiftool", "-a", "-n", "-s", cleaned]);
  expect(tags).not.toMatch(/GPS|Oslo|Warning/);
  expect(tags).toMatch(/^Orientation +: 6\nXResolution +: 300\nYResolution +: 150$/m);
  const shown = async (path: string) => [(await sharp(path).metadata()).icc, await sharp(path).raw().toBuffer()];
  expect(await shown(cleaned)).toEqual(await shown(source));
});

test.each(["-GPSLatitude=59.9", "-XMP:GPSLatitude=59.9", "-IPTC:Sub-location=Quay"])("%s is found", async (tag) => {
  expect(removeLocation(await readFile(await tagged("photo.jpg", [tag])))).toBeDefined();
});

test("a video behind the picture goes, and a picture with no location is left alone", async () => {
  const source = await tagged("photo.jpg", ["-Make=Acme"]);
  expect(removeLocation(await readFile(source))).toBeUndefined();
  await appendFile(source, "ftypmp42 +59.9+010.7/");
  expect(Buffer.from(removeLocation(await readFile(source))).includes("+59.9")).toBe(false);
});

test.each(["photo.jpg", "photo.png"])("a cut-off or altered %s never makes it throw or hang", async (name) => {
  const file = await readFile(await tagged(name, ["-GPSLatitude=59.9"]));
  const places = fc.integer({ min: 2, max: file.length - 1 });
  const property = fc.property(places, places, fc.nat(255), (end, at, byte) => {
    const altered = Buffer.from(file).fill(byte, at, at + 1);
    expect(() => removeLocation(altered.subarray(0, end))).not.toThrow();
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
