import { readFile } from "node:fs/promises";
import sharp from "sharp";
import { expect, test } from "vitest";
import { refusal, useServer } from "../../../test/harness.ts";
import { ffmpeg, TONE } from "../../../test/media.ts";
import { drawnPdf, encrypted, pageTexts, pdfOfWords, readPdf } from "../../../test/pdf.ts";
import { blinking, card, expectCard, expectColour, look, magick, pageOf, QUARTERS } from "../../../test/pictures.ts";
import { madeOnce, program, scratchFolder } from "../../../test/programs.ts";

const server = useServer();
const [RED, GREEN, BLUE, WHITE] = QUARTERS;
const PAGES = "[[round(page.rect.width), round(page.rect.height)] for page in document]";

const photo = () =>
  madeOnce(["prepare photo"], () =>
    magick("photo.jpg", "-seed", "1", "-size", "1600x1200", "plasma:", "-quality", "98"),
  );
const sizesOf = (outputs: { path: string }[]) =>
  Promise.all(outputs.map(({ path }) => look(path).then(({ width, height }) => `${width}x${height}`)));

/** The test card as a phone stores it: on its side, with an orientation. */
async function sideways() {
  const content = await sharp(await card("card.png"))
    .rotate(270)
    .withMetadata({ orientation: 6 })
    .jpeg()
    .toBuffer();
  return { name: "phone.jpg", content };
}

test("variants are cropped as a viewer sees the picture, keep their shape and are never enlarged", async () => {
  const right = { left: 0.5, top: 0, width: 0.5, height: 1 };
  const variants = {
    wide: { width: 800 },
    small: { width: 32, target_format: "JPG" },
    cover: { width: 200, height: 100, fit: "COVER" },
    pad: { width: 200, height: 200, fit: "contain" },
    right: { crop: right },
    turned: { crop: right, rotate: 90 },
  };
  const { job, outputs } = await server.run("prepare", [await sideways()], { target_format: "png", variants });
  expect(job.outputs.map(({ variant }) => variant)).toEqual(Object.keys(variants));
  expect(outputs.slice(0, 2).map(({ name }) => name)).toEqual(["phone-wide.png", "phone-small.jpg"]);
  expect(await sizesOf(outputs)).toEqual(["64x48", "32x24", "64x32", "64x64", "32x48", "48x32"]);
  await expectCard(outputs[0].path);
  expectColour((await look(outputs[4].path)).at(0.5, 0.25), GREEN);
  const turned = await look(outputs[5].path);
  expectColour(turned.at(0.25, 0.5), WHITE);
  expectColour(turned.at(0.75, 0.5), GREEN);
});

test("convert crops and rotates a still, an animation and a drawing, and refuses a crop that it cannot apply", async () => {
  const crop = { left: 0, top: 0, width: 0.5, height: 1 };
  const still = await look((await server.convert(await card("card.bmp"), "png", { crop, rotate: -90 })).path);
  expectColour(still.at(0.25, 0.5), RED);
  expectColour(still.at(0.75, 0.5), BLUE);

  const animation = await server.convert(await blinking(), "webp", { crop, rotate: 90 });
  expect(await sharp(animation.path).metadata()).toMatchObject({ width: 24, height: 16, delay: [200, 500] });
  expectColour((await look(animation.path, 1)).at(0.5, 0.5), [0, 0, 255]);

  const content = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="4"><rect width="2" height="4"/></svg>';
  const drawing = await look((await server.convert({ name: "a.svg", content }, "png", { crop, width: 400 })).path);
  expect([drawing.height, drawing.at(0.49, 0.5)[3], drawing.at(0.51, 0.5)[3]]).toEqual([400, 255, 0]);

  const refused = await refusal(server.convert(await pdfOfWords(["a"]), "pdf", { crop }));
  expect(refused.params).toMatchObject({ option: "crop", reason: "unapplied" });
});

test("files that fit keep their format and pixels, and lose only their location", async () => {
  const folder = scratchFolder();
  const names = ["jpg", "png", "webp", "avif", "heic", "tiff"].map((extension) => `a.${extension}`);
  const python = (code: string, ...args: string[]) => {
    const start = "import sys, pillow_heif; from PIL import Image; pillow_heif.register_heif_opener()";
    return program(["python3", "-c", `${start}\n${code}`, ...args], { cwd: folder });
  };
  const make = `exif = Image.Exif(); exif[0x8825] = {1: "N", 2: (51.0, 30.0, 12.0)}
for name in sys.argv[2:]: Image.open(sys.argv[1]).convert("RGB").save(name, exif=exif.tobytes())`;
  await python(make, await card("card.png"), ...names);
  const note = { name: "note.txt", content: "Unchanged." };
  const rules = { width: 800, max_bytes: 1e6 };
  const { outputs, warnings } = await server.run("prepare", [note, ...names.map((name) => `${folder}/${name}`)], rules);
  expect(outputs.map(({ name }) => name)).toEqual([note.name, ...names]);
  expect([outputs[0].content.toString(), warnings]).toEqual([note.content, []]);

  const compare = `for before, after in zip(*[map(Image.open, sys.argv[1:])] * 2):
    print(*(bool(each.getexif().get_ifd(0x8825)) for each in (before, after)), before.tobytes() == after.tobytes())`;
  const compared = await python(compare, ...names.flatMap((name, index) => [name, outputs[index + 1].path]));
  expect(compared.trim().split("\n")).toEqual(names.map(() => "True False True"));
});

test("a picture lands close under its limit, or fails in the user's words", async () => {
  const { length } = await readFile(await photo());
  const limits = { slight: Math.round(0.9 * length), strong: 40_000, webp: 15_000, png: 90_000 };
  const variants = {
    slight: { max_bytes: limits.slight },
    strong: { max_bytes: limits.strong },
    webp: { max_bytes: limits.webp, target_format: "webp", width: 800 },
    png: { max_bytes: limits.png, target_format: "png", width: 640 },
  };
  const { job, outputs } = await server.run("prepare", [await photo()], { variants });
  for (const { variant, size } of job.outputs) {
    expect(size).toBeLessThanOrEqual(limits[variant]);
    expect(size).toBeGreaterThan(0.8 * limits[variant]);
  }
  expect(await sizesOf([outputs[0], outputs[2]])).toEqual(["1600x1200", "800x600"]);

  expect(await refusal(server.run("prepare", [await photo()], { max_bytes: 1500 }))).toMatchObject({
    code: "limit_exceeded",
    error: expect.stringContaining("as small as 1.5 kB"),
    params: { reason: "cannot_fit", max: 1500, name: "photo.jpg" },
  });
});

test("an animated GIF is fitted without fewer frames or pixels", async () => {
  const grainy = "-f lavfi -i testsrc2=s=160x120:r=10:d=0.8,noise=alls=3:allf=t";
  const gif = await ffmpeg("grainy.gif", grainy, "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse");
  const max_bytes = Math.round(0.6 * (await readFile(gif)).length);
  const { content } = await server.run("prepare", [gif], { max_bytes });
  expect(content.length).toBeLessThanOrEqual(max_bytes);
  expect(await sharp(content).metadata()).toMatchObject({ format: "gif", width: 160, delay: Array(8).fill(100) });
});

test("a transparent GIF that is scaled down gets no ring around its shape", async () => {
  const gif = await magick("sticker.gif", "-size", "240x240", "xc:none", "-draw", "rectangle 10,10 129,129");
  const row = await look((await server.run("prepare", [gif], { width: 176 })).path);
  const alphas = Array.from({ length: 176 }, (_, x) => Number(row.at((x + 0.5) / 176, 0.25)[3] > 0));
  expect(alphas.join("")).toMatch(/^0+1+0+$/);
});

test("photos get upright pages like the document's, in one PDF under the limit", async () => {
  const letter = await encrypted(await drawnPdf('page_of("Pilot", width=612, height=792)'), "sesame");
  const files = [await photo(), letter, await sideways()];
  expect(await refusal(server.run("prepare", files, { combine: true }))).toMatchObject({
    code: "password_required",
    params: { input: 1 },
  });

  const variants = {
    all: { max_bytes: 150_000, remove_password: true },
    cover: { target_format: "jpeg", pages: "1", width: 102 },
    locked: { max_bytes: 150_000 },
  };
  const { outputs } = await server.run("prepare", files, { combine: true, passwords: ["", "sesame"], variants });
  const [{ path, content }, cover, locked] = outputs;
  expect(await pageTexts(locked.path, "sesame")).toEqual(["", "Pilot", ""]);
  await expect(pageTexts(locked.path)).rejects.toThrow("Incorrect password");
  expect(locked.content.length).toBeLessThanOrEqual(150_000);
  expect(content.length).toBeLessThanOrEqual(150_000);
  expect(content.length).toBeGreaterThan(125_000);
  expect(await pageTexts(path)).toEqual(["", "Pilot", ""]);
  expect(await readPdf(path, PAGES)).toEqual(Array(3).fill([612, 792]));
  expect(await sizesOf([cover])).toEqual(["102x132"]);
  // The small card is in the centre, at the size that it has on a screen.
  const page = await look(await pageOf(path, 3));
  expectColour(page.at(0.48, 0.485), RED, 40);
  expectColour(page.at(0.48, 0.51), BLUE, 40);
  expectColour(page.at(0.4, 0.4), WHITE);
});

test("a PDF's pictures stay readable, and its pages can become pictures", async () => {
  const pdf = await drawnPdf(
    "document.new_page(width=288, height=288).insert_image(Rect(0, 0, 288, 288), stream=photo(1000))\npage_of('Two')",
  );
  const variants = {
    small: { max_bytes: 120_000 },
    page: { target_format: "png", width: 50, height: 50, fit: "cover" },
  };
  const { outputs } = await server.run("prepare", [pdf], { variants });
  expect(outputs.map(({ name }) => name)).toEqual(["drawn-small.pdf", "drawn-page-01.png", "drawn-page-02.png"]);
  expect(outputs[0].content.length).toBeLessThanOrEqual(120_000);
  expect(await readPdf(outputs[0].path, "document[0].get_images()[0][2]")).toBeGreaterThanOrEqual(400);
  expect(await sizesOf(outputs.slice(1))).toEqual(["50x50", "50x50"]);
  expect((await refusal(server.run("prepare", [pdf], { max_bytes: 15_000 }))).params.reason).toBe("cannot_fit");
});

test("a PDF that is too large loses a printing press's colour profile with a warning, and keeps its name", async () => {
  const pdf = await drawnPdf(`
page_of("Pilot")
document.update_object(profile := document.get_new_xref(), "<</N 4>>")
document.update_stream(profile, photo(600))
intent = f"<</Type/OutputIntent/S/GTS_PDFX/OutputConditionIdentifier(FOGRA39)/DestOutputProfile {profile} 0 R>>"
document.xref_set_key(document.pdf_catalog(), "OutputIntents", f"[{intent}]")`);
  const variants = { same: {}, small: { max_bytes: 10_000 } };
  const { outputs, warnings } = await server.run("prepare", [pdf], { variants });
  const [same, small] = outputs;
  expect(warnings).toEqual(["pdf_press_profile_lost"]);
  expect(same.content).toEqual(await readFile(pdf));
  expect(await pageTexts(small.path)).toEqual(["Pilot"]);
  expect(await readPdf(small.path, "document.xref_object(document.pdf_catalog())")).toContain("FOGRA39");
});

test("sound and video are fitted by their bitrate, and a video loses its location", async () => {
  const noise = await ffmpeg("noise.wav", "-f lavfi -i anoisesrc=d=5:seed=1 -ac 2");
  const { content } = await server.run("prepare", [noise], { target_format: "m4a", max_bytes: 50_000 });
  expect(content.length).toBeLessThanOrEqual(50_000);
  expect(content.length).toBeGreaterThan(40_000);
  expect((await refusal(server.run("prepare", [noise], { max_bytes: 50_000 }))).code).toBe("limit_exceeded");

  const flags = "-crf 10 -preset ultrafast -metadata location=+51.5-000.1/";
  const video = await ffmpeg("walk.mp4", "-f lavfi -i testsrc2=s=320x240:d=1", TONE, flags);
  const variants = { same: { width: 4000 }, small: { max_bytes: 40_000 } };
  const [same, small] = (await server.run("prepare", [video], { variants })).outputs;
  const described = (path: string) => program(["ffprobe", "-v", "error", "-show_format", "-show_streams", path]);
  expect(await described(video)).toContain("+51.5");
  expect(await described(same.path)).toContain("width=320");
  expect(await described(same.path)).not.toContain("+51.5");
  expect(small.content.length).toBeLessThanOrEqual(40_000);
});

test.each([
  [{ variants: { a: { width: 0 } } }, "“variants.a.width” must be a whole number"],
  [{ variants: { a: { password: "x" } } }, "no option “variants.a.password”"],
  [{ variants: { "../a": {} } }, "not a valid name"],
  [{ variants: Object.fromEntries(Array.from({ length: 17 }, (_, index) => [index, {}])) }, "from 1 to 16"],
  [{ crop: { left: 0.6, top: 0, width: 0.5, height: 1 } }, "past the edge"],
  [{ rotate: 45 }, "multiple of 90"],
  [{ target_format: "mp3" }, "unsupported"],
])("%j is refused before it is queued", async (options, words) => {
  expect((await refusal(server.start("prepare", [await card("card.png")], options))).error).toContain(words);
});
