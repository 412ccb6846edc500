import { readFile } from "node:fs/promises";
import sharp from "sharp";
import { expect, test } from "vitest";
import { refusal } from "../../apps/server/test/harness.ts";
import { saved } from "../../apps/server/test/media.ts";
import { blinking, card, cutOff, expectCard, look, magick, pageOf, pillow } from "../../apps/server/test/pictures.ts";
import { program } from "../../apps/server/test/programs.ts";
import { inEachBrowser } from "./support/backends.ts";
import { expectAlike, PLACE, pageSizes, scene, tagged, withProfile } from "./support/pictures.ts";

const SCENE = await scene("scene.png", "240x160");
const JPEG = await magick("scene.jpg", SCENE, "-density", "300", "-units", "PixelsPerInch");
const PHOTO = await tagged(
  await withProfile(SCENE, "p3.jpg", "p3"),
  "photo.jpg",
  "-Orientation#=6",
  "-Make=Acme",
  ...PLACE,
);
const PROFILE = await saved("p3.icc", (await sharp(PHOTO).metadata()).icc);
const CMYK = await withProfile(SCENE, "cmyk.jpg", "cmyk").then(async (path) =>
  saved("cmyk.jpg", await sharp(path).toColourspace("cmyk").withIccProfile("cmyk").toBuffer()),
);
const heif = (name: string, settings: string, before = "") =>
  pillow(name, SCENE, `${before}\npicture.save(path, ${settings})`);
const TURNED_EXIF = "exif = Image.Exif(); exif[274] = 6";
const [HEIC_ICC, HEIC_CODES, HEIC_PAGES, HDR, AVIF] = await Promise.all([
  heif("icc.heic", `exif=exif.tobytes(), icc_profile=open(${JSON.stringify(PROFILE)}, "rb").read()`, TURNED_EXIF),
  heif("codes.heic", "color_primaries=12, transfer_characteristics=13"),
  heif("pages.heic", "save_all=True, append_images=[picture.rotate(90, expand=True)], primary_index=1"),
  heif("hdr.heic", "color_primaries=9, transfer_characteristics=16"),
  heif("turned.avif", `exif=exif.tobytes(), icc_profile=open(${JSON.stringify(PROFILE)}, "rb").read()`, TURNED_EXIF),
]);
const FAINT_PIXELS = Buffer.from(Array.from({ length: 255 * 4 }, (_, at) => (at % 4 === 3 ? 1 + (at >> 2) : at * 37)));
const FAINT = await saved(
  "faint.png",
  await sharp(FAINT_PIXELS, { raw: { width: 17, height: 15, channels: 4 } })
    .png()
    .toBuffer(),
);
const logo = (name: string, colour: string) =>
  magick(name, "-size", "64x48", "xc:#00ff0000", "-fill", colour, "-draw", "circle 32,24 32,6", "-depth", "8");
const [LOGO, WHITE_LOGO] = [await logo("logo.png", "red"), await logo("white.png", "white")];
const DOUBTFUL_AVIFS = await Promise.all([
  pillow("logo.avif", LOGO, "Image.open(sys.argv[1]).convert('RGBA').save(path)"),
  heif("moving.avif", "save_all=True, append_images=[picture.rotate(180)]"),
]);
const WEBP = await tagged(await withProfile(SCENE, "p3.webp", "p3"), "p3.webp", "-Orientation#=8");
const [BMP, GIF, GREY] = [
  await card("card.bmp"),
  await blinking(),
  await magick("grey.jpg", SCENE, "-colorspace", "Gray"),
];
const SCREENSHOT = await saved("screenshot.png", await sharp(SCENE).ensureAlpha().toBuffer());
const DEEP = await magick("deep.png", "-size", "8x300", "gradient:red-blue", "-depth", "16");
const FAX = await magick("fax.png", SCENE, "-density", "200x100", "-units", "PixelsPerInch");
const TURNS = await Promise.all(
  [2, 3, 4, 5, 6, 7, 8].map(async (orientation) =>
    saved(`${orientation}.jpg`, await sharp(SCENE).withMetadata({ orientation }).jpeg().toBuffer()),
  ),
);
const CUT_OFF = await Promise.all(
  [JPEG, SCENE, WEBP, AVIF, HEIC_CODES, GIF, BMP].map(async (path) => {
    const { name, content } = await cutOff(path, 0.9);
    return saved(name, content);
  }),
);
const CROP = { left: 0.1, top: 0.25, width: 0.6, height: 0.5 };

inEachBrowser(({ onBoth, onDevice, inspect, host, page }) => {
  async function expectSame(path: string, options: object, tolerance?: number) {
    const { device, server } = await onBoth("convert", [path], { to: "png", ...options });
    for (const [index, output] of device.outputs.entries()) {
      await expectAlike(output.path, server.outputs[index].path, tolerance);
    }
    return { device, server };
  }

  test("a file is known by its headers, and no codec is loaded", async () => {
    const misnamed = await saved("holiday.png", await readFile(HEIC_ICC));
    expect(await inspect(misnamed)).toMatchObject({ format: "heic", details: { width: 160, height: 240 } });
    expect(await inspect(GIF)).toMatchObject({ details: { duration: 0.7 }, targets: ["pdf", "jpeg", "png"] });
    expect((await inspect(SCREENSHOT)).losses).toEqual({});
    for (const path of CUT_OFF) expect((await inspect(path)).problem, path).toMatchObject({ code: "damaged_file" });
    expect(host().loaded.filter((path) => path.endsWith(".wasm"))).toEqual([]);
  });

  test("a phone's photo is upright, in sRGB, without its location, and no larger than the server's", async () => {
    for (const to of ["jpeg", "webp", "avif"]) {
      const { device, server } = await expectSame(PHOTO, { to, width: 120 }, 4);
      expect(device.content.length).toBeLessThan(1.15 * server.content.length);
      expect(device.content.toString("latin1")).not.toMatch(/Oslo|Acme|Exif/);
    }
  });

  test("each orientation is cropped, rotated and resized alike", async () => {
    for (const [index, path] of TURNS.entries())
      await expectSame(path, { crop: CROP, rotate: 90 * (index % 4), width: 70 }, 1.5);
  });

  test("each fit, a small size and pixels that are not square give the same picture", async () => {
    for (const fit of ["cover", "contain", "fill"]) await expectSame(SCENE, { width: 80, height: 80, fit }, 1.5);
    await expectSame(SCENE, { width: 45, height: 100, fit: "contain", background: "#204060" }, 1.5);
    await expectSame(SCENE, { width: 35 }, 1.5);
    await expectSame(FAX, {});
  });

  test("profiles, colour codes, inks and greys give the same colours", async () => {
    for (const path of [HEIC_ICC, HEIC_CODES, AVIF, WEBP, CMYK, GREY]) await expectSame(path, {}, 2);
    await expectCard((await onDevice("convert", [BMP], { to: "png" })).path, 0);
  });

  test("transparency is kept exactly, or laid on a background", async () => {
    for (const options of [{ to: "png" }, { to: "webp", quality: 100 }]) {
      expect((await look((await onDevice("convert", [FAINT], options)).path)).data).toEqual(FAINT_PIXELS);
    }
    await expectSame(LOGO, { width: 24 }, 1);
    expect((await expectSame(LOGO, { to: "jpeg" })).device.codes).toEqual(["transparency_lost"]);
    expect((await expectSame(WHITE_LOGO, { to: "jpeg" })).device.codes).toContain("background_darkened");
    const hidden = await refusal(onDevice("convert", [WHITE_LOGO], { to: "jpeg", background: "#ffffff" }));
    expect(hidden.error).toContain("nothing of it shows");
  });

  test("a transparent or animated AVIF is left to a server by every tool", async () => {
    const jobs = [
      ["convert", { to: "png" }],
      ["convert", { to: "pdf" }],
      ["compress", {}],
      ["prepare", { to: "jpeg" }],
    ];
    for (const path of DOUBTFUL_AVIFS) {
      for (const [tool, options] of jobs) {
        expect(await refusal(onDevice(tool, [path], options)), tool).toMatchObject({ params: { reason: "device" } });
      }
    }
  });

  test("pages and metadata are kept, and nothing else is lost in silence", async () => {
    expect((await expectSame(HEIC_PAGES, {})).device.outputs).toHaveLength(2);
    expect((await expectSame(GIF, {})).device.codes).toEqual(["animation_lost"]);
    for (const to of ["jpeg", "png", "webp"]) {
      const { path } = await onDevice("convert", [PHOTO], { to, keepMetadata: true });
      const tags = await program([
        "exiftool",
        "-n",
        "-s3",
        "-Orientation",
        "-Make",
        "-GPSLatitude",
        "-City",
        "-Warning",
        path,
      ]);
      expect(tags.trim().split("\n")).toEqual(["1", "Acme", "59.9", "Oslo"]);
    }
    expect((await onDevice("convert", [PHOTO], { to: "avif", keepMetadata: true })).codes).toEqual([
      "picture_metadata_lost",
    ]);
    expect((await onDevice("convert", [DEEP], { to: "png" })).codes).toEqual(["depth_reduced"]);
    for (const path of [GIF, HDR]) {
      expect(await refusal(onDevice("convert", [path], { to: "webp" }))).toMatchObject({
        params: { reason: "device" },
      });
    }
    const huge = await refusal(onDevice("convert", [SCENE], { to: "png", width: 20_000 }));
    expect(huge).toMatchObject({ code: "limit_exceeded", params: { limit: "device" } });
  });

  test("a PDF has the same page, and a JPEG's own bytes without its location", async () => {
    const jobs = [[PHOTO], [JPEG], [TURNS[3]], [CMYK], [LOGO], [HEIC_ICC], [SCENE, { pageSize: "a5", rotate: 90 }]];
    for (const [path, options] of jobs) {
      const { device, server } = await onBoth("convert", [path], { to: "pdf", ...options });
      expect(await pageSizes(device.path)).toEqual(await pageSizes(server.path));
      await expectAlike(await pageOf(device.path), await pageOf(server.path), 5);
      if (path !== PHOTO) continue;
      expect(device.content.includes((await readFile(PHOTO)).subarray(-2000))).toBe(true);
      expect(device.content.toString("latin1")).not.toMatch(/Oslo|Acme/);
      await program(["qpdf", "--check", device.path]);
    }
    expect(await pageSizes((await onDevice("convert", [HEIC_PAGES], { to: "pdf" })).path)).toEqual([
      [120, 180],
      [180, 120],
    ]);
  });

  test("a thumbnail and a preview show the picture as a conversion does", async () => {
    const paths = await page().evaluate(async (offered) => {
      const upload = await parity.client.upload(await parity.fileAt(offered));
      const urls = [await upload.loadThumbnail(), (await parity.client.preview(upload.id)).url];
      return Promise.all(urls.map(async (url) => parity.save(await (await fetch(url)).blob(), "shown")));
    }, host().offer(HEIC_ICC));
    const converted = await onDevice("convert", [HEIC_ICC], { to: "png" });
    for (const path of paths) await expectAlike(path, converted.path, 4);
  });
});
