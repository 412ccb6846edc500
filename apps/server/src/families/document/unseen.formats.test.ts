import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { fromMarkdown, fromPython, withPartChanged, workbook } from "../../../test/documents/make.ts";
import { pdfText, zipText } from "../../../test/documents/read.ts";
import { useServer } from "../../../test/harness.ts";
import { eml, multipart, part } from "../../../test/mail.ts";
import { program, scratchPath } from "../../../test/programs.ts";

const server = useServer();

/** Its left half is blue and its right half red. Its metadata and a video after its end say where it was taken. */
const photo = await fromPython(
  "photo.jpg",
  `from PIL import Image
picture = Image.new("RGB", (128, 64), "blue"); picture.paste("red", (68, 0, 128, 64))
exif = Image.Exif(); exif[270] = "unseen"; exif[274] = 1
picture.save(path, exif=exif, comment="unseen", progressive=True)
open(path, "ab").write(b"ftypmp42 unseen")`,
);
const CROP = '<a:srcRect r="50000"/><a:stretch';
const UNZIP = `import sys, zipfile
package = zipfile.ZipFile(sys.argv[1]); open(sys.argv[2], "wb").writelines(map(package.read, package.namelist()))`;

const embedded = (content: Buffer) =>
  [...`${content}`.matchAll(/base64,([\w+/=]+)/g)].map(([, data = ""]) => Buffer.from(data, "base64"));

async function picturesIn(pdf: string) {
  const folder = dirname(scratchPath("picture"));
  await program(["pdfimages", "-png", pdf, join(folder, "picture")]);
  return [await readFile(join(folder, "picture-000.png"))];
}

async function expectOnlyBlueHalf([picture]: Buffer[]) {
  const [{ width, height }, { channels }] = [await sharp(picture).metadata(), await sharp(picture).stats()];
  expect(width / height).toBeCloseTo(1, 1);
  expect(channels[0]?.max).toBeLessThan(60);
  expect(channels[2]?.min).toBeGreaterThan(200);
}

test("what was cropped off a picture is not in the result, nor are the file's private properties", async () => {
  const whole = await fromMarkdown("a.docx", `Harbour ![](${photo}){width=1in height=1in}`, "-M", "Client=unseen");
  const source = await withPartChanged(whole, "a.docx", "word/document.xml", ["<a:stretch", CROP]);
  await expectOnlyBlueHalf(await picturesIn((await server.convert(source, "pdf")).path));
  for (const target of ["html", "md"]) {
    const { content } = await server.convert(source, target);
    await expectOnlyBlueHalf(embedded(content));
    expect(`${content}${embedded(content)}`).not.toContain("unseen");
  }
  const slides = await fromPython(
    "a.pptx",
    `from pptx import Presentation
deck = Presentation(); shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
shapes.add_group_shape().shapes.add_picture("${photo}", 0, 0, 900000, 900000).crop_right = 0.5
shapes.add_textbox(-3000000, 0, 2000000, 500000).text_frame.text = "beside"
box = shapes.add_textbox(0, 0, 2000000, 500000); box.text_frame.text = "unseen"
box._element.xpath(".//p:cNvPr")[0].set("hidden", "1")
shapes.add_textbox(0, 2000000, 2000000, 500000).text_frame.text = "Harbour"
deck.save(path)`,
  );
  for (const format of ["odp", "ppt"]) {
    const { path, warnings } = await server.convert((await server.convert(slides, format)).path, "pdf");
    await expectOnlyBlueHalf(await picturesIn(path));
    expect([(await pdfText(path)).trim(), warnings]).toEqual(["Harbour", []]);
  }
});

test("a photo leaves a document or a mail with the same pixels and no metadata, and Bcc is not shown", async () => {
  const content = await readFile(photo);
  const body = multipart(
    "related",
    part("text/html", "<img src=cid:a>"),
    part("image/jpeg\r\nContent-ID: <a>", content),
  );
  const page = { name: "a.md", content: `Harbour ![](data:image/jpeg;base64,${content.toString("base64")})` };
  for (const [source, target] of [
    [await fromMarkdown("a.docx", `Harbour ![](${photo})`), "md"],
    [page, "html"],
    [eml("Harbour\r\nBcc: unseen@example.com", body), "html"],
  ] as const) {
    const result = (await server.convert(source, target)).content;
    const [picture] = embedded(result);
    expect(`${result}${picture}`).not.toContain("unseen");
    expect(await sharp(picture).raw().toBuffer()).toEqual(await sharp(content).raw().toBuffer());
  }
  expect(await zipText((await server.convert(page, "docx")).path)).not.toContain("unseen");

  const exif = { IFD0: { ImageDescription: "unseen" }, IFD3: { GPSLatitudeRef: "N" } };
  const turned = sharp(content).withExif(exif).withMetadata({ orientation: 6 });
  const tags = await Promise.all(
    (["jpeg", "png"] as const).map(async (format) => {
      const data = await turned.clone().toFormat(format).toBuffer();
      return `<img src="data:image/${format};base64,${data.toString("base64")}">`;
    }),
  );
  const html = { name: "a.html", content: `<!doctype html><p>Harbour ${tags.join("")}` };
  const pictures = embedded((await server.convert(html, "md")).content);
  expect(await Promise.all(pictures.map(async (one) => (await sharp(one).metadata()).orientation))).toEqual([6, 6]);
  expect(`${pictures}${(await server.convert(html, "pdf")).content}`).not.toContain("unseen");
});

test("a photo leaves a sheet or an OpenDocument text without its metadata", async () => {
  const png = scratchPath("photo.png");
  await sharp(photo)
    .withExif({ IFD0: { ImageDescription: "unseen" } })
    .toFile(png);
  const sheet = await workbook(`sheet = book.add_worksheet(); sheet.write("A1", "Oslo")
sheet.insert_image("B2", "${png}"); sheet.insert_image("B9", "${photo}")`);
  const text = await fromMarkdown("a.odt", `Harbour ![](${png}) ![](${photo})`);
  for (const [source, target] of [
    [sheet, "html"],
    [sheet, "md"],
    [text, "html"],
  ] as const) {
    const pictures = embedded((await server.convert(source, target)).content);
    expect([target, ...pictures.map((one) => one.includes("unseen"))]).toEqual([target, false, false]);
  }
});

test("hidden and filtered cells are left out of CSV and data, unless they are asked for", async () => {
  const code = `sheet = book.add_worksheet()
for row, cells in enumerate([["port", "cost", "fee", "day"], ["Oslo", 1, 2], ["Bodø", 3, 4], ["Hull", 5]]): sheet.write_row(row, 0, cells)
sheet.write("C4", 6, book.add_format({"num_format": ";;;"}))
sheet.write("D2", 46085, book.add_format({"num_format": 14}))
sheet.set_row(2, options={"hidden": 1}); sheet.set_column("B:B", options={"hidden": 1})`;
  const saved = await workbook(code);
  const csv = await server.convert(saved, "csv");
  expect([`${csv.content}`, csv.warnings]).toEqual(["port,fee,day\nOslo,2,3/4/2026\nHull,,\n", ["hidden_cells_lost"]]);
  const whole = await server.convert(saved, "csv", { keep_hidden_cells: true, locale: "de" });
  expect(`${whole.content}`).toBe("port,cost,fee,day\nOslo,1,2,04.03.2026\nBodø,3,4,\nHull,5,,\n");
  expect(whole.warnings).toEqual([]);

  // A formula without a value sends the workbook through LibreOffice.
  for (const source of [saved, await workbook(`${code}\nsheet.write("C2", "=1+1")`)]) {
    const { content, warnings } = await server.convert(source, "json");
    const records = [
      { port: "Oslo", fee: 2, day: "2026-03-04" },
      { port: "Hull", fee: null, day: null },
    ];
    expect([JSON.parse(`${content}`), warnings]).toEqual([records, expect.arrayContaining(["hidden_cells_lost"])]);
    const kept = await server.convert(source, "json", { keep_hidden_cells: true });
    expect(JSON.parse(`${kept.content}`)).toMatchObject([{ cost: 1 }, { port: "Bodø" }, { fee: 6 }]);
  }
});

test("a picture that has shrunk with its hidden row is left out", async () => {
  const shown = await workbook(`sheet = book.add_worksheet(); sheet.write_column(0, 0, ["Oslo", "Bodø", "Hull"])
sheet.set_row(1, options={"hidden": 1})
sheet.insert_image("B2", "${photo}", {"object_position": 4, "y_scale": 1 / 64})`);
  const source = await withPartChanged(shown, "a.xlsx", "xl/drawings/drawing1.xml", [">9525<", ">0<"]);
  expect(`${(await server.convert(source, "md")).content}`).not.toContain("base64");
});

test("photos lose their metadata between office formats, and in a prepared file of any of them", async () => {
  // An XLS file stores a photo of this size in several pieces.
  const large = await fromPython(
    "large.jpg",
    `from PIL import Image
exif = Image.Exif(); exif[270] = "unseen" * 3000
Image.effect_noise((200, 100), 60).save(path, exif=exif)`,
  );
  const pixels = (await readFile(large)).subarray(-48);
  const spellings = (bytes: Buffer) =>
    [0, 1, 2].flatMap((skip) => {
      const part = bytes.subarray(skip, skip + 24);
      return (["latin1", "hex", "base64"] as const).map((encoding) => part.toString(encoding));
    });
  async function holds(path: string) {
    const content = await readFile(path);
    const isZip = content.subarray(0, 2).toString() === "PK";
    const parts = isZip ? scratchPath("parts") : path;
    if (isZip) await program(["python3", "-c", UNZIP, path, parts]);
    const text = await readFile(parts, "latin1");
    const has = (bytes: Buffer) =>
      spellings(bytes).some((one) => text.includes(one) || text.replace(/\s/g, "").includes(one));
    return { photo: has(pixels), metadata: has(Buffer.from("unseen".repeat(5))) };
  }
  const text = await fromMarkdown("a.docx", `Harbour ![](${large})`);
  const sheet = await workbook(
    `sheet = book.add_worksheet(); sheet.write("A1", "Oslo"); sheet.insert_image("B2", "${large}")`,
  );
  const slides = await fromMarkdown("a.pptx", `# Harbour\n\n![](${large})`);
  const pairs = [...["odt", "doc", "rtf", "fodt"].map((to) => [text, to]), [sheet, "xls"], [slides, "ppt"]];
  for (const [source, target] of pairs) {
    const { path } = await server.convert(source, target);
    expect([target, await holds(path)]).toEqual([target, { photo: true, metadata: false }]);
  }

  const hex = await readFile(large, "hex");
  const rtf = { name: "a.rtf", content: `{\\rtf1 Harbour {\\pict\\jpegblip ${hex.replace(/.{63}/g, "$&\r\n")}}}` };
  for (const keep_metadata of [false, true]) {
    const { path } = await server.run("prepare", [rtf], { keep_metadata });
    expect(await holds(path)).toEqual({ photo: true, metadata: keep_metadata });
  }
});

test("shapes in hidden rows and columns are not printed", async () => {
  const source =
    await workbook(`sheet = book.add_worksheet(); sheet.write_column(0, 0, ["Oslo", "Bodø", "Hull", "Cork"])
sheet.set_row(1, options={"hidden": 1}); sheet.set_column("G:G", options={"hidden": 1})
sheet.insert_textbox("B2", "unseen", {"object_position": 4, "height": 15})
sheet.insert_textbox("G6", "unseen", {"object_position": 4, "width": 50})
sheet.insert_textbox("B3", "Harbour", {"object_position": 1, "height": 40})`);
  const text = await pdfText((await server.convert(source, "pdf")).path);
  expect(text.split(/\s+/).filter(Boolean).sort()).toEqual(["Cork", "Harbour", "Hull", "Oslo"]);
});
