import sharp from "sharp";
import { expect, test } from "vitest";
import { refusal, useServer } from "../../../test/harness.ts";
import { BOOKMARKS, drawnPdf, encrypted, FIELDS, pageTexts, pdfOfWords, readPdf, redBox } from "../../../test/pdf.ts";
import { program } from "../../../test/programs.ts";
import { smallPicture } from "../../../test/samples.ts";

const server = useServer();

test("numbers count the chosen pages, and the file keeps its bookmarks, fields, labels and password", async () => {
  const more = `field(document[0], "name", "Ann"); document.set_page_labels([{"startpage": 0, "style": "r", "firstpagenum": 1}])`;
  const file = await pdfOfWords(["a", "b", "c"], "case.pdf", more);
  const bates = await server.run("stamp", [file], { text: "X-{page}/{pages}", pages: "3,2,2", start: 7, digits: 3 });
  expect([bates.name, bates.warnings]).toEqual(["case-numbered.pdf", []]);
  expect(await pageTexts(bates.path)).toEqual(["a Ann", "b X-007/8", "c X-008/8"]);
  const kept = `[${BOOKMARKS}, ${FIELDS}, document.get_page_labels()]`;
  expect(await readPdf(bates.path, kept)).toEqual(await readPdf(file, kept));
  expect(await readPdf(bates.path, "document[1].read_contents().decode()")).toContain("/Artifact");

  const locked = await encrypted(bates.path, "sésame");
  expect((await refusal(server.run("stamp", [locked], { text: "x" }))).code).toBe("password_required");
  const options = { text: "{page} of {pages}", pages: "2", position: "top-left", password: "sésame" };
  const again = await server.run("stamp", [locked], options);
  expect((await pageTexts(again.path, "sésame"))[1]).toBe("2 of 3 b X-007/8");
  expect(await readPdf(again.path, "bool(document.needs_pass)")).toBe(true);
});

test("text in any script is shaped, is found in typing order, and has each font embedded once", async () => {
  const words = ["Черновик", "Tiếng", "لا", "سِرّي", "טיוטה", "किताब", "क्षत्रिय", "น้ำ", "草稿", "초안", "🎉"];
  const file = await pdfOfWords(["a", "b", "c"]);
  const { path, content } = await server.run("stamp", [file], { text: `${words.join("\n")}\n{page}`, size: 12 });
  const texts = [(await pageTexts(path))[2], await readPdf(path, "document[2].get_text()")];
  expect(texts.map((text) => words.filter((word) => !text.includes(word)))).toEqual([[], []]);
  const fonts = (await program(["pdffonts", path])).match(/(?<=\+)\S+(?= .* yes yes yes)/g) ?? [];
  expect([fonts.length > 4, new Set(fonts).size, content.length < 30_000]).toEqual([true, fonts.length, true]);

  // Joined Arabic letters are much narrower than separate ones.
  const joined = await server.run("stamp", [file], {
    text: "ببببب\nب\u200cب\u200cب\u200cب\u200cب\nשלום ab (cd)",
    size: 20,
  });
  const lines = `[[line["bbox"][2] - line["bbox"][0], "".join(each["c"] for each in sorted((each for span in line["spans"] for each in span["chars"]), key=lambda each: each["bbox"][0]))] for block in document[0].get_text("rawdict")["blocks"][1:] for line in block["lines"]]`;
  const [[narrow], [wide], [, mixed]] = await readPdf(joined.path, lines);
  expect([narrow < 0.6 * wide, mixed]).toEqual([true, "ab (cd) םולש"]);
});

test("a box is where a viewer shows it, on any page, and a picture is stored once", async () => {
  const file = await drawnPdf(`
cases = [
    ({}, b"q 2 0 0 2 0 0 cm q 0 0 9 9 re W n BT (Q Q) Tj ET"),
    ({"Rotate": "90", "CropBox": "[50 60 350 360]"}, b"Q Q 1 0 0 1 40 40 cm"),
    ({"Rotate": "180", "MediaBox": "[200 700 -200 300]"}, b"3 0 0 3 0 0 cm"),
    ({"Rotate": "-90", "UserUnit": "2"}, b""),
]
for keys, content in cases:
    page = page_of("x", width=400, height=400)
    document.update_stream(page.get_contents()[0], content)
    for key, value in keys.items(): document.xref_set_key(page.xref, key, value)`);
  const box = { left: 0.6, top: 0.7, width: 0.2, height: 0.2 };
  const { path } = await server.run("stamp", [file, await smallPicture()], { box });
  for (const page of [1, 2, 3, 4]) expect(await redBox(path, page)).toEqual([60, 75, 80, 85]);
  const tiled = await server.run("stamp", [file, await smallPicture()], { tile: true, angle: 30 });
  expect(await readPdf(tiled.path, "len({image[0] for page in document for image in page.get_images()})")).toBe(1);
});

test("a photo is upright and without its location, and transparency is kept", async () => {
  const file = await drawnPdf("page_of(width=400, height=400)");
  const box = { left: 0, top: 0, width: 0.4, height: 0.4 };
  const red = () => sharp({ create: { width: 80, height: 40, channels: 3, background: "#f00" } });
  const exif = { IFD0: { Make: "Quillcam" }, IFD3: { GPSLatitudeRef: "N", GPSLatitude: "51/1 30/1 0/1" } };
  const photo = await red().withExif(exif).withMetadata({ orientation: 6 }).jpeg().toBuffer();
  const upright = await server.run("stamp", [file, { name: "photo.jpg", content: photo }], { box });
  expect(await redBox(upright.path)).toEqual([10, 0, 30, 40]);
  expect(upright.content.toString("latin1")).not.toMatch(/Exif|Quillcam/);

  const logo = await red().extend({ top: 40, background: "#ff000000" }).png().toBuffer();
  const clear = await server.run("stamp", [file, { name: "logo.png", content: logo }], { box });
  expect(await redBox(clear.path)).toEqual([0, 20, 40, 40]);
});

test("a request that cannot work names its cause", async () => {
  const [file, picture] = [await pdfOfWords(["a", "b", "c"]), await smallPicture()];
  const cases = [
    [[file], { text: " " }, "Give a text or a picture"],
    [[file, picture], { text: "x" }, "not both"],
    [[picture, file], {}, "first file must be a PDF"],
    [[file], { text: "x", pages: "4" }, "no page 4"],
    [[file], { text: "שלום \u{e1234}" }, "U+E1234"],
  ] as const;
  for (const [files, options, cause] of cases) {
    const { code, error } = await refusal(server.run("stamp", [...files], options));
    expect([code, error]).toEqual(["invalid_request", expect.stringContaining(cause)]);
  }
});

test("damage that shows only when a page is stamped comes with the offer of a repair", async () => {
  const damage = `xref = document[1].get_contents()[0]
document.update_stream(xref, b"not deflated", compress=False)
document.xref_set_key(xref, "Filter", "/FlateDecode")`;
  const file = await pdfOfWords(Array(60).fill("a"), "broken.pdf", damage);
  expect((await server.upload(file)).tools).toContain("stamp");
  expect(await refusal(server.run("stamp", [file], { text: "x" }))).toMatchObject({
    code: "damaged_file",
    params: { reason: "repairable", tool: "repair" },
  });
});
