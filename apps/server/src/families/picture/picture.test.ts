import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { useServer } from "../../../test/harness.ts";
import { ffmpeg } from "../../../test/media.ts";
import { blinking, card, expectCard, expectColour, look, magick, pageOf, pillow } from "../../../test/pictures.ts";
import { madeOnce, program, scratchPath } from "../../../test/programs.ts";
import { dng } from "../../../test/rare-pictures.ts";

const server = useServer();

const RED = [255, 0, 0, 255];
const BLUE = [0, 0, 255, 255];
const WHITE = [255, 255, 255, 255];

const logo = (name = "logo.png") =>
  madeOnce(["logo", name], () =>
    magick(name, "-size", "64x64", "xc:none", "-fill", "red", "-draw", "rectangle 24,24 40,40"),
  );
const tagsOf = async (path: string, ...tags: string[]) =>
  (await program(["exiftool", "-n", "-s3", ...tags, path])).trim();

async function tagged(path: string, ...tags: string[]) {
  await program(["exiftool", "-q", "-overwrite_original", "-n", ...tags, path]);
  return path;
}

describe("orientation", () => {
  test.each([
    [2, ["-flop"]],
    [6, ["-rotate", "-90"]],
    [7, ["-transverse"]],
  ])("a photo with orientation %i comes out upright", async (orientation, stored) => {
    const photo = await tagged(await card("photo.jpg", ...stored), `-Orientation=${orientation}`);
    const { path } = await server.convert(photo, "webp", { keep_metadata: true });
    await expectCard(path);
    expect(await tagsOf(path, "-Orientation")).toBe("1");
  });

  test.each(["heic", "avif"])("a turned %s is turned once", async (format) => {
    const statements = "exif = Image.Exif(); exif[274] = 6; picture.save(path, exif=exif.tobytes())";
    const photo = await pillow(`photo.${format}`, await card("card.png", "-rotate", "-90"), statements);
    const { path } = await server.convert(photo, "jpeg", { keep_metadata: true });
    await expectCard(path);
    expect(["", "1"]).toContain(await tagsOf(path, "-Orientation"));
  });

  test.each(["jpeg", "png"])("a turned JPEG XL is upright as %s", async (target) => {
    const jxl = scratchPath("photo.jxl");
    await program(["cjxl", await tagged(await card("photo.jpg", "-rotate", "-90"), "-Orientation=6"), jxl]);
    const { path } = await server.convert(jxl, target);
    expect(await look(path)).toMatchObject({ width: 64, height: 48 });
    await expectCard(path);
  });

  test("a raw photo taken upright is tall, also as a preview", async () => {
    const photo = await dng(6);
    expect(await look((await server.convert(photo, "jpeg")).path)).toMatchObject({ width: 48, height: 64 });
    const preview = await look((await server.convert(photo, "jpeg", { height: 20 })).path);
    expect(preview).toMatchObject({ width: 15, height: 20 });
  });
});

describe("transparency", () => {
  test.each(["jpeg", "bmp"])("%s lays it on white, and says so before and after", async (target) => {
    expect((await server.upload(await logo())).losses[target]).toEqual(["transparency_lost"]);
    const { path, warnings } = await server.convert(await logo(), target);
    expectColour((await look(await magick("again.png", path))).at(0.05, 0.05), WHITE);
    expect(warnings).toEqual(["transparency_lost"]);
  });

  test.each(["webp", "gif", "tiff", "avif", "heic", "ico", "psd", "jxl", "svg"])("%s keeps it", async (target) => {
    const there = await server.convert(await logo(), target);
    const { at } = await look((await server.convert(there.path, "png")).path);
    expect(at(0.05, 0.05)[3]).toBeLessThan(3);
    expectColour(at(0.5, 0.5), RED);
  });

  test("an alpha channel that is not used is no loss", async () => {
    const screenshot = await card("screenshot.png", "-define", "png:color-type=6");
    expect((await server.convert(screenshot, "jpeg")).warnings).toEqual([]);
  });

  test("a chosen background is used, also behind grey", async () => {
    const grey = await magick("grey.png", await logo(), "-colorspace", "Gray", "-define", "png:color-type=4");
    const { path, warnings } = await server.convert(grey, "jpeg", { background: "#0000ff" });
    expectColour((await look(path)).at(0.05, 0.05), BLUE);
    expect(warnings).toEqual([]);
  });

  test("faint pixels do not vanish from a GIF", async () => {
    const faint = await magick("faint.png", "-size", "16x16", "xc:rgba(0,0,0,0.1)");
    expectColour((await look((await server.convert(faint, "gif")).path)).at(0.5, 0.5), [230, 230, 230, 255], 3);
  });
});

describe("metadata", () => {
  const holiday = () =>
    madeOnce(["holiday"], async () =>
      tagged(
        await card("holiday.jpg"),
        "-GPSLatitude=1.5",
        "-XMP:City=Oslo",
        "-XResolution=300",
        "-YResolution=300",
        "-ResolutionUnit=2",
      ),
    );

  test.each(["jpeg", "png", "webp", "tiff", "avif", "heic", "jxl"])("%s has no location", async (target) => {
    expect(await tagsOf((await server.convert(await holiday(), target)).path, "-GPSLatitude", "-City")).toBe("");
  });

  test("it is kept on request, to HEIC and back", async () => {
    const there = await server.convert(await holiday(), "heic", { keep_metadata: true });
    const back = await server.convert(there.path, "jpeg", { keep_metadata: true });
    expect(await tagsOf(back.path, "-GPSLatitude")).toBe("1.5");
    expect(await tagsOf((await server.convert(there.path, "jpeg")).path, "-GPSLatitude")).toBe("");
  });

  test.each(["jpeg", "png", "tiff"])("a scan keeps its resolution in %s", async (target) => {
    const scan = await card("scan.png", "-units", "PixelsPerInch", "-density", "300");
    expect((await sharp((await server.convert(scan, target)).path).metadata()).density).toBe(300);
  });
});

describe("animation", () => {
  test.each(["webp", "apng", "avif"])("frames, times and repeats survive %s", async (target) => {
    const there = await server.convert(await blinking(), target, { width: 16 });
    const { path } = await server.convert(there.path, "gif");
    expect(await sharp(path).metadata()).toMatchObject({ pages: 2, delay: [200, 500], width: 16, height: 12 });
    expectColour((await look(path, 1)).at(0.5, 0.5), BLUE);
    if (target !== "avif") expect((await sharp(path).metadata()).loop).toBe(3);
  });

  test("MNG and JPEG XL animations are read", async () => {
    const jxl = scratchPath("blink.jxl");
    await program(["cjxl", await blinking(), jxl]);
    const mng = await magick("blink.mng", "-size", "8x8", "-delay", "20", "xc:red", "xc:blue");
    const delaysOf = async (source: string) =>
      (await sharp((await server.convert(source, "webp")).path).metadata()).delay;
    expect(await delaysOf(jxl)).toEqual([200, 500]);
    expect(await delaysOf(mng)).toEqual([200, 200]);
  });

  test("a still target gets the first frame and a warning", async () => {
    const { outputs, path, warnings } = await server.convert(await blinking(), "png");
    expect([outputs.length, warnings]).toEqual([1, ["animation_lost"]]);
    expectColour((await look(path)).at(0.5, 0.5), RED);
  });

  test("equal frames count as a still", async () => {
    const frozen = await magick("frozen.gif", "-size", "8x8", "xc:red", "-duplicate", "11");
    expect((await server.upload(frozen)).targets).not.toContain("apng");
    expectColour((await look((await server.convert(frozen, "webp")).path)).at(0.5, 0.5), RED);
  });

  test("so do those of an APNG", async () => {
    const frozen = await ffmpeg("frozen.png", "-f lavfi -i color=red:s=8x8:d=0.2 -f apng");
    expect((await server.upload(frozen)).format).toBe("png");
    expectColour((await look((await server.convert(frozen, "webp")).path)).at(0.5, 0.5), RED);
  });
});

describe("pages", () => {
  const scan = (name = "scan.tiff") => magick(name, "-size", "32x24", "xc:red", "-size", "20x40", "xc:lime", "xc:blue");

  test("each becomes a numbered file", async () => {
    const { outputs } = await server.convert(await scan(), "bmp");
    expect(outputs.map(({ name }) => name)).toEqual(["scan-01.bmp", "scan-02.bmp", "scan-03.bmp"]);
  });

  test.each(["scan.tiff", "scan.dcx"])("those chosen from %s stay in one TIFF, at their own sizes", async (name) => {
    const { path } = await server.convert(await scan(name), "tiff", { pages: "3,1" });
    const [first, second] = [await look(path, 0), await look(path, 1)];
    expect([first.height, second.height]).toEqual([40, 24]);
    expectColour(first.at(0.5, 0.5), BLUE);
  });

  test.each([
    ["TIFF", "{}"],
    ["BigTIFF", '{"big_tiff": True}'],
    ["TIFF of a rare compression", '{"compression": "lzma"}'],
  ])("thumbnails in a %s are no pages", async (_, settings) => {
    const source = await pillow(
      "scan.tiff",
      await card("card.png"),
      `from PIL.TiffImagePlugin import AppendingTiffWriter
with AppendingTiffWriter(path, True) as file:
    for page in (picture, Image.new("RGB", (20, 40), "blue")):
        for each, is_reduced in ((page, 0), (page.reduce(4), 1)):
            each.save(file, "TIFF", tiffinfo={254: is_reduced}, **${settings})
            file.newFrame()`,
    );
    const { outputs } = await server.convert(source, "png");
    expect(await Promise.all(outputs.map(async ({ path }) => (await look(path)).width))).toEqual([64, 20]);
    const second = await server.convert(source, "pdf", { pages: "2" });
    expectColour((await look(await pageOf(second.path))).at(0.5, 0.5), BLUE);
  });

  test("pages of one size stay pages, even if marked as reduced", async () => {
    const save = "picture.save(path, save_all=True, append_images=[picture], tiffinfo={254: 1})";
    const source = await pillow("scan.tiff", await card("card.png"), save);
    expect((await server.convert(source, "png")).outputs).toHaveLength(2);
  });

  test("a fax stays one bit a pixel", async () => {
    const fax = await card("fax.tiff", "-threshold", "50%", "-type", "Bilevel", "-compress", "Group4");
    for (const target of ["png", "tiff"]) {
      const { path } = await server.convert(fax, target);
      expect((await sharp(path).metadata()).bitsPerSample).toBe(1);
      expect((await look(path)).quarters.map(([value]) => value)).toEqual([0, 255, 0, 255]);
    }
  });

  test("a TIFF with a camera's tags is still a TIFF", async () => {
    const exported = await tagged(await card("export.tif"), "-DNGVersion=1 4 0 0");
    expect((await server.upload(exported)).format).toBe("tiff");
  });

  test.each([
    ["a rare compression", ["-compress", "LZMA"]],
    ["floating-point samples", ["-depth", "32", "-define", "quantum:format=floating-point", "-compress", "Zip"]],
  ])("a TIFF with %s is read all the same", async (_, flags) => {
    await expectCard((await server.convert(await card("card.tiff", ...flags), "png")).path);
  });
});

test("the screen around a GIF's small first frame is clear", async () => {
  const frame = ["-size", "10x10", "xc:red", "-repage", "30x20+0+0"];
  const full = await magick("full.gif", "-size", "16x16", "-seed", "1", "plasma:", "-repage", "30x20+0+0");
  expect((await look((await server.convert(full, "png", { rotate: 180 })).path)).at(0.1, 0.1)[3]).toBe(0);
  const moving = await magick("moving.gif", "-delay", "20", ...frame, "xc:blue");
  expect((await sharp((await server.convert(moving, "webp")).path).metadata()).delay).toEqual([200, 200]);
  for (const gif of [await magick("still.gif", ...frame), moving]) {
    const { at } = await look((await server.convert(gif, "png")).path);
    expectColour(at(0.1, 0.1), RED);
    expect(at(0.9, 0.9)[3]).toBe(0);
  }
});
