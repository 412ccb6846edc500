import { appendFile, readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { useServer } from "../../../../../test/harness.ts";
import { card, expectCard, expectColour, look, magick, pageOf, pillow } from "../../../../../test/pictures.ts";
import { program } from "../../../../../test/programs.ts";

const server = useServer();

async function pageSize(pdf: string) {
  const [, width, height] = /Page size:\s+([\d.]+) x ([\d.]+)/.exec(await program(["pdfinfo", pdf])) ?? [];
  return [Math.round(Number(width)), Math.round(Number(height))];
}

test("a JPEG keeps its bytes, stands upright, and leaves its location and attached video behind", async () => {
  const photo = await card("photo.jpg", "-rotate", "-90");
  const plain = await readFile(photo);
  await program(["exiftool", "-q", "-overwrite_original", "-n", "-Orientation=6", "-GPSAreaInformation=Oslo", photo]);
  await appendFile(photo, "ftypmp42 filmed in Oslo");
  const { path, content } = await server.convert(photo, "pdf");
  expect(content.includes(plain.subarray(plain.indexOf(Buffer.of(0xff, 0xda))))).toBe(true);
  expect(content.includes("Oslo")).toBe(false);
  await expectCard(await pageOf(path));
});

test("a mirrored JPEG is put right", async () => {
  const photo = await card("selfie.jpg", "-flop");
  await program(["exiftool", "-q", "-overwrite_original", "-n", "-Orientation=2", photo]);
  await expectCard(await pageOf((await server.convert(photo, "pdf")).path));
});

test.each(["scan.tiff", "scan.dcx"])("every page of %s reaches one PDF", async (name) => {
  const scan = await magick(name, "-size", "32x24", "xc:red", "-size", "20x40", "xc:lime", "xc:blue");
  const { path, outputs } = await server.convert(scan, "pdf");
  expect(outputs).toHaveLength(1);
  expectColour((await look(await pageOf(path, 3))).at(0.5, 0.5), [0, 0, 255]);
});

test("each photo of a HEIC reaches a page of one PDF as a JPEG", async () => {
  const save = "picture.save(path, save_all=True, append_images=[picture.rotate(180)])";
  const { path, outputs } = await server.convert(await pillow("a.heic", await card("card.png"), save), "pdf");
  expect(outputs).toHaveLength(1);
  expect((await program(["pdfimages", "-list", path])).match(/jpeg/g)).toHaveLength(2);
  await expectCard(await pageOf(path));
});

test("transparency shows the page", async () => {
  const { path } = await server.convert(await magick("pale.png", "-size", "8x8", "xc:rgba(0,0,0,0.2)"), "pdf");
  expectColour((await look(await pageOf(path))).at(0.5, 0.5), [204, 204, 204]);
});

test("a fax has its real size though its pixels are not square, and a photo is no wider than A4", async () => {
  const fax = await magick(
    "fax.tiff",
    "-size",
    "1728x1078",
    "xc:white",
    "-units",
    "PixelsPerInch",
    "-density",
    "204x98",
  );
  expect(await pageSize((await server.convert(fax, "pdf")).path)).toEqual([610, 792]);
  const photo = await card("photo.jpg", "-sample", "2000x1500");
  expect(await pageSize((await server.convert(photo, "pdf")).path)).toEqual([794, 595]);
});

test("a chosen paper turns to suit the picture", async () => {
  const { path } = await server.convert(await card("card.png"), "pdf", { page_size: "letter" });
  expect(await pageSize(path)).toEqual([792, 612]);
  await expectCard(await pageOf(path));
});
