import { expect, test } from "vitest";
import { useServer } from "../../../test/harness.ts";
import { drawnPdf, readPdf, SENTENCE } from "../../../test/pdf.ts";
import { magick } from "../../../test/pictures.ts";
import { program } from "../../../test/programs.ts";

const server = useServer();
const WIDTH = "document[0].get_images()[0][2]";

test("a scan stays legible whatever the target, and a lower resolution is reported", async () => {
  const file = await drawnPdf(`
Image.open(io.BytesIO(scan_of("${SENTENCE}" * 4))).save(scan := io.BytesIO(), "JPEG", quality=98)
page = page_of(width=288, height=144)
page.insert_image(page.rect, stream=scan.getvalue())`);
  const missed = await server.run("compress", [file], { max_bytes: 2000 });
  expect(missed.warnings).toEqual(["pdf_resolution_lowered", "target_size_missed"]);
  expect(await readPdf(missed.path, WIDTH)).toBe(800);
  const met = await server.run("compress", [file], { max_bytes: Math.round(missed.content.length / 2) });
  expect(met.warnings).toEqual(["pdf_resolution_lowered"]);
  expect(await readPdf(met.path, WIDTH)).toBeGreaterThanOrEqual(400);
});

test("a JPEG 2000 picture in a PDF loses its location, and nothing else", async () => {
  const photo = await magick("photo.jp2", "-seed", "1", "-size", "64x48", "plasma:", "-depth", "8", "-quality", "25");
  await program(["exiftool", "-overwrite_original", "-GPSLatitude=1.5", "-XMP:City=Bergen", photo]);
  const file = await drawnPdf(`page_of().insert_image(Rect(0, 0, 200, 150), stream=open("${photo}", "rb").read())`);
  const { path } = await server.run("compress", [file], { level: "low" });
  const MARKS = `[mark in document.xref_stream_raw(document[0].get_images()[0][0]) for mark in (b"ftypjp2", b"Bergen", b"Exif")]`;
  expect([await readPdf(file, MARKS), await readPdf(path, MARKS)]).toEqual([
    [true, true, true],
    [true, false, false],
  ]);
  const LOOK = "document[0].get_pixmap().digest.hex()";
  expect(await readPdf(path, LOOK)).toBe(await readPdf(file, LOOK));
});

test("the location is removed where nothing else can be gained", async () => {
  const photo = await magick("photo.jpg", "-seed", "1", "-size", "200x150", "plasma:", "-quality", "20");
  const { path: compact } = await server.run("compress", [photo], { level: "high" });
  await program(["exiftool", "-overwrite_original", "-GPSLatitude=1.5", "-XMP:City=Bergen", compact]);
  const { path } = await server.run("compress", [compact], { level: "low" });
  expect(await program(["exiftool", "-GPSLatitude", "-City", path])).toBe("");

  const file = await drawnPdf(`
page = page_of()
for left, wraps in ((0, False), (300, True)):
    data = open("${compact}", "rb").read() + bytes(wraps)
    xref = page.insert_image(Rect(left, 0, left + 200, 150), stream=data)
    if wraps:
        import zlib
        document.update_stream(xref, zlib.compress(data), compress=False)
        document.xref_set_key(xref, "Filter", "[/FlateDecode/DCTDecode]")
document.set_xml_metadata('<rdf:Description exif:GPSLatitude="1,30N"><photoshop:City>Bergen</photoshop:City><dc:title>Pier</dc:title></rdf:Description>')`);
  const result = await server.run("compress", [file], { level: "low" });
  const PICTURES = "[document.extract_image(each[0])['image'] for each in document[0].get_images()]";
  expect(await readPdf(file, `[b"Bergen" in data for data in ${PICTURES}]`)).toEqual([true, true]);
  expect(await readPdf(result.path, `any(b"Exif" in data or b"Bergen" in data for data in ${PICTURES})`)).toBe(false);
  expect(await readPdf(result.path, "document.get_xml_metadata()")).toBe(
    "<rdf:Description><dc:title>Pier</dc:title></rdf:Description>",
  );
  const LOOK = "document[0].get_pixmap().digest.hex()";
  expect(await readPdf(result.path, LOOK)).toBe(await readPdf(file, LOOK));
});
