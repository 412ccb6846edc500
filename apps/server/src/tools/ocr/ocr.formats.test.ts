import { expect, test } from "vitest";
import { useServer } from "../../../test/harness.ts";
import { drawnPdf, pageTexts, readPdf, SENTENCE } from "../../../test/pdf.ts";

const server = useServer();
const LOOKS = "[page.get_pixmap().digest.hex() for page in document]";
const PICTURES = "[document.xref_stream(page.get_images()[0][0]).hex()[::997] for page in document]";
const SLANTS = `[__import__("math").degrees(page.get_image_info()[0]["transform"][1] / 400) for page in document]`;

test("a skewed scan is straightened without a new picture; a straight one, or one with a link, keeps its look", async () => {
  const file = await drawnPdf(`
scan = Image.open(io.BytesIO(scan_of("${SENTENCE}" * 3)))
for skew in (4, 0, -3):
    scan.rotate(-skew, Image.BICUBIC, fillcolor=255).save(data := io.BytesIO(), "PNG")
    page = page_of(width=400, height=200)
    page.insert_image(page.rect, stream=data.getvalue())
page.insert_link({"kind": pymupdf.LINK_URI, "from": Rect(20, 20, 80, 40), "uri": "https://example.com/"})`);
  const { path } = await server.run("ocr", [file]);
  const [skewed, straight, linked] = await pageTexts(path);
  expect([skewed, straight]).toEqual([SENTENCE.repeat(3).trim(), SENTENCE.repeat(3).trim()]);
  expect(linked).toContain("vessel");
  expect(await readPdf(path, SLANTS)).toEqual([expect.closeTo(-4, 0), 0, expect.closeTo(0, 2)]);
  expect((await readPdf(path, LOOKS))[1]).toBe((await readPdf(file, LOOKS))[1]);
  expect(await readPdf(path, PICTURES)).toEqual(await readPdf(file, PICTURES));
});
