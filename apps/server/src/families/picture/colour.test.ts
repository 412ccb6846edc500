import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { useServer } from "../../../test/harness.ts";
import { ffmpeg, saved } from "../../../test/media.ts";
import { card, expectCard, expectColour, look, magick, pillow } from "../../../test/pictures.ts";
import { program, scratchPath } from "../../../test/programs.ts";
import { dicom } from "../../../test/rare-pictures.ts";

const server = useServer();

describe("colour", () => {
  test.each([
    ["8-bit Display P3", "card.png", "srgb", "p3"],
    ["16-bit Display P3", "card.png", "rgb16", "p3"],
    ["CMYK", "card.jpg", "cmyk", "cmyk"],
  ])("%s becomes sRGB", async (_, name, space, profile) => {
    const source = scratchPath(name);
    await sharp(await card("card.png"))
      .withIccProfile(profile)
      .toColourspace(space)
      .toFile(source);
    for (const target of ["png", "jpeg"]) {
      expectColour((await look((await server.convert(source, target)).path)).quarters[0], [200, 30, 30], 10);
    }
  });

  test("a HEIC that names Display P3 by its code becomes sRGB", async () => {
    const stored = await magick("p3.png", "-size", "64x64", "xc:rgb(184,50,41)");
    const photo = await pillow(
      "p3.heic",
      stored,
      "picture.save(path, color_primaries=12, transfer_characteristics=13)",
    );
    expectColour((await look((await server.convert(photo, "png")).path)).at(0.5, 0.5), [200, 30, 30], 6);
  });

  test("an HDR HEIC is tone-mapped, with a warning", async () => {
    const stored = await magick("pq.png", "-size", "64x64", "xc:#885338");
    const photo = await pillow("pq.heic", stored, "picture.save(path, color_primaries=9, transfer_characteristics=16)");
    const { path, warnings } = await server.convert(photo, "jpeg");
    const [red = 0, green = 0] = (await look(path)).at(0.5, 0.5);
    expect(red).toBeGreaterThan(Math.max(200, 4 * green));
    expect(warnings).toEqual(["highlights_clipped"]);
  });

  test.each(["8", "16"])("a TIFF in Lab of %s bits gets its colours", async (depth) => {
    const source = await magick("lab.tiff", await card("card.png"), "-colorspace", "Lab", "-depth", depth);
    expect(await program(["identify", "-format", "%[colorspace]", source])).toContain("Lab");
    const { path, warnings } = await server.convert(source, "jpeg", { quality: 100 });
    await expectCard(path, 30);
    expect(warnings).not.toContain("transparency_lost");
  });

  test("16 bits are kept where the target has them, and reported where not", async () => {
    const source = await card("deep.tiff", "-depth", "16");
    const { path } = await server.convert(source, "png");
    expect((await sharp(path).metadata()).depth).toBe("ushort");
    await expectCard(path, 1);
    expect((await server.convert(source, "webp")).warnings).toEqual(["depth_reduced"]);
  });

  test("a 10-bit HEIC or AVIF keeps all its shades, upright", async () => {
    const ramp = "-f lavfi -i nullsrc=s=1024x16,format=yuv420p10le,geq=lum=X:cb=512:cr=512 -color_range pc -frames:v 1";
    const avif = await ffmpeg("ramp.avif", ramp, "-c:v libaom-av1 -cpu-used 8 -crf 0");
    const heic = await pillow(
      "ramp.heic",
      await card("card.png"),
      `import pillow_heif, struct
pixels = b"".join(struct.pack("<3H", *[x * 64] * 3) for x in range(1024)) * 16
exif = picture.getexif()
exif[274] = 6
pillow_heif.from_bytes("RGB;16", (1024, 16), pixels).save(path, quality=-1, exif=exif.tobytes())`,
    );
    for (const [source, width] of [
      [avif, 1024],
      [heic, 16],
    ] as const) {
      const { path, warnings } = await server.convert(source, "png", { keep_metadata: true });
      const { data, info } = await sharp(path)
        .autoOrient()
        .toColourspace("rgb16")
        .raw({ depth: "ushort" })
        .toBuffer({ resolveWithObject: true });
      const shades = new Uint16Array(data.buffer, data.byteOffset, data.length / 2);
      expect([info.width, warnings]).toEqual([width, []]);
      expect(new Set(shades).size).toBeGreaterThan(1000);
      expect([shades[0], (shades.at(-1) ?? 0) >> 8]).toEqual([0, 255]);
    }
    expect((await server.convert(avif, "jpeg")).warnings).toEqual(["depth_reduced"]);
    expect((await server.upload(heic)).losses.pdf).toEqual(["depth_reduced"]);
  });

  test("a 12-bit DICOM becomes a 16-bit PNG", async () => {
    const { path, warnings } = await server.convert(await dicom(), "png");
    expect([(await sharp(path).metadata()).space, warnings]).toEqual(["grey16", []]);
  });

  test("a grey picture's profile is applied", async () => {
    // A header, a table, a white point and an empty curve. That curve is linear, so its 100 is sRGB's 168.
    const icc = Buffer.alloc(188);
    const texts = { 12: "mntrGRAYXYZ ", 36: "acsp", 132: "wtpt", 144: "kTRC", 156: "XYZ ", 176: "curv" };
    const numbers = { 0: 188, 8: 0x2100000, 128: 2, 136: 156, 140: 20, 148: 176, 152: 12 };
    for (const [at, text] of Object.entries(texts)) icc.write(text, Number(at));
    for (const [at, number] of Object.entries(numbers)) icc.writeUInt32BE(number, Number(at));
    for (const at of [68, 164]) icc.write("0000f6d6000100000000d32d", at, "hex");
    const profile = await saved("linear.icc", icc);
    const source = await magick(
      "grey.jpg",
      "-size",
      "16x16",
      "xc:gray(100)",
      "-colorspace",
      "gray",
      "-profile",
      profile,
    );
    for (const [target, options] of [
      ["png", {}],
      ["gif", {}],
      ["webp", { background: "#ff0000" }],
    ] as const) {
      expectColour((await look((await server.convert(source, target, options)).path)).at(0.5, 0.5), [168, 168, 168], 3);
    }
  });
});
