import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { fromMarkdown } from "../../../test/documents/make.ts";
import { refusal, useServer } from "../../../test/harness.ts";
import { magick } from "../../../test/pictures.ts";
import { program, scratchPath } from "../../../test/programs.ts";

const server = useServer();

const photo = magick("photo.jpg", "-seed", "1", "-size", "1500x1000", "plasma:", "-quality", "92").then(
  async (path) => {
    await program(["exiftool", "-overwrite_original", "-GPSLatitude=1.5", "-XMP:City=Bergen", path]);
    return path;
  },
);

/** Runs Python statements that read `source` and save `path`. */
async function made(name: string, statements: string, source?: string) {
  const path = scratchPath(name);
  await program([
    "python3",
    "-c",
    `import sys; _, source, path = sys.argv\n${statements}`,
    source ?? (await photo),
    path,
  ]);
  return path;
}

/** The pictures' widths, whether any has a location, and a checksum of each other part, in the package's order. */
async function contents(path: string, password = "") {
  const code = `
import io, json, sys, zipfile, msoffcrypto
from PIL import Image
file = open(sys.argv[1], "rb")
if sys.argv[2]:
    locked = msoffcrypto.OfficeFile(file)
    locked.load_key(password=sys.argv[2])
    locked.decrypt(file := io.BytesIO())
package = zipfile.ZipFile(file)
pictures = [package.read(name) for name in package.namelist() if "/media/" in name or "Pictures/" in name]
print(json.dumps({
    "widths": [Image.open(io.BytesIO(data)).width for data in pictures],
    "orientations": [Image.open(io.BytesIO(data)).getexif().get(274, 1) for data in pictures],
    "hasLocation": any(b"Bergen" in data or 0x8825 in Image.open(io.BytesIO(data)).getexif() for data in pictures),
    "parts": [[each.filename, "/media/" in each.filename or "Pictures/" in each.filename or each.CRC] for each in package.infolist()]}))`;
  return JSON.parse(await program(["python3", "-c", code, path, password]));
}

const word = async (inches: number, source?: string) =>
  fromMarkdown("report.docx", `Harbour\n\n![](${source ?? (await photo)}){width=${inches}in}`);

const slides = (statements: string) =>
  made(
    "deck.pptx",
    `import pptx
from pptx.util import Inches
deck = pptx.Presentation()
shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
picture = shapes.add_picture(source, 0, 0, Inches(1.5), Inches(1))
${statements}
deck.save(path)`,
  );

const SHEET = `import openpyxl
book = openpyxl.Workbook()
book.active["A1"] = "Harbour"
picture = openpyxl.drawing.image.Image(source)
picture.width, picture.height = 288, 192
book.active.add_image(picture, "B2")
book.save(path)`;

test.each([
  ["a Word picture of two inches", () => word(2), 300],
  ["a sheet's picture of three inches", () => made("book.xlsx", SHEET), 450],
  [
    "a slide's picture of which a quarter is shown",
    () => slides("picture.crop_left = 0.5; picture.crop_right = 0.25"),
    900,
  ],
  ["a picture that is shown twice", () => slides("shapes.add_picture(source, 0, 0, Inches(6), Inches(4))"), 900],
  [
    "a picture in an enlarged group",
    () => slides("group = shapes.add_group_shape([picture]); group.width *= 2; group.height *= 2"),
    450,
  ],
])("%s keeps 150 dpi, loses its location, and nothing else changes", async (_, make, width) => {
  const source = await make();
  const { path, warnings } = await server.run("compress", [source]);
  const before = await contents(source);
  expect(before.hasLocation).toBe(true);
  expect(await contents(path)).toEqual({ ...before, widths: [width], hasLocation: false });
  expect(warnings).toEqual(["office_resolution_lowered"]);
});

test("a turned photo keeps its orientation, a protected file its password, and a file without pictures its size", async () => {
  const turned = await magick("turned.jpg", await photo);
  await program(["exiftool", "-overwrite_original", "-Orientation#=6", turned]);
  const lock = `from msoffcrypto.format.ooxml import OOXMLFile
with open(path, "wb") as locked: OOXMLFile(open(source, "rb")).encrypt("key", locked)`;
  const locked = await made("locked.docx", lock, await word(2, turned));
  const { path } = await server.run("compress", [locked], { password: "key" });
  expect(await contents(path, "key")).toMatchObject({ widths: [450], orientations: [6], hasLocation: false });

  const plain = await fromMarkdown("plain.docx", "Harbour");
  expect((await server.run("compress", [plain])).content.length).toBeLessThanOrEqual((await readFile(plain)).length);
});

test("both tools fit a size, and prepare removes a location without touching a pixel", async () => {
  const source = await word(6);
  const fitted = await server.run("compress", [source], { max_bytes: 150_000 });
  expect(fitted.content.length).toSatisfy((size) => size > 105_000 && size <= 150_000);

  const variants = { clean: {}, kept: { keep_metadata: true }, small: { max_bytes: 150_000 } };
  const [clean, kept, small] = (await server.run("prepare", [source], { variants })).outputs;
  expect(await contents(clean.path)).toEqual({ ...(await contents(source)), hasLocation: false });
  expect(kept.content).toEqual(await readFile(source));
  expect(small.content).toEqual(fitted.content);
  expect((await refusal(server.run("prepare", [source], { max_bytes: 5000 }))).params.reason).toBe("cannot_fit");
});

test.each(["odt", "epub"])("prepare removes the location from a photo in an %s", async (format) => {
  const source = await fromMarkdown(`report.${format}`, `# Harbour\n\n![](${await photo})`);
  const [before, { path, content }] = [await contents(source), await server.run("prepare", [source])];
  expect([before.hasLocation, await contents(path)]).toEqual([true, { ...before, hasLocation: false }]);
  expect(content.toString("latin1", 30, 50)).toBe("mimetypeapplication/");
});
