import { expect, test } from "vitest";
import { useServer } from "../../../../test/harness.ts";
import { drawnPdf, pageTexts, readPdf, SENTENCE } from "../../../../test/pdf.ts";

const server = useServer();

test("a table in small print keeps its columns and its decimal points, and gains none", async () => {
  const small = ["6.9", "7.2", "4.5", "44", "4.6", "9.9", "25.3", "5.4", "49.8", "72", "83.8", "18.0", "2.6", "93.1"];
  const rows = small.map((figure, y) => ["Towage", `${200 + 37 * y}.${y % 10}`, `${30 + y}.25`, figure, `${y + 2}.50`]);
  const scan = await drawnPdf(`
from PIL import ImageFilter
source = pymupdf.open().new_page(width=612, height=792)
for y, (name, *figures) in enumerate(${JSON.stringify(rows)}):
    source.insert_text((60, 100 + 11.2 * y), name, fontsize=7, fontname="tiro")
    for x, text in enumerate(figures):
        left = 220 + 60 * x - pymupdf.get_text_length(text, "tiro", 7)
        source.insert_text((left, 100 + 11.2 * y), text, fontsize=7, fontname="tiro")
picture = source.get_pixmap(dpi=150, colorspace="gray").pil_image().filter(ImageFilter.GaussianBlur(0.6))
picture.save(data := io.BytesIO(), "JPEG", quality=60)
page = page_of(width=612, height=792)
page.insert_image(page.rect, stream=data.getvalue())`);
  const { content } = await server.convert(scan, "txt");
  const found = content.toString().trim().split("\n");
  expect(found.map((line) => line.split("\t").length)).toEqual(rows.map(() => 5));
  expect(found.map((line) => line.split("\t")[3]?.replace(",", "."))).toEqual(small);
});

test("a page of two words is turned upright", async () => {
  const scan = await drawnPdf(`
for turn in (90, 180, 0):
    page = page_of(width=200, height=400) if turn == 90 else page_of(width=400, height=200)
    page.insert_image(page.rect, stream=scan_of("Harbour report", turn=turn))`);
  const { path } = await server.run("ocr", [scan]);
  expect(await readPdf(path, "[page.rotation for page in document]")).toEqual([270, 180, 0]);
  expect(await pageTexts(path)).toEqual(Array(3).fill("Harbour report"));
});

test("a coarse scan of tiny print is enlarged and read, with a warning for its page alone", async () => {
  const scan = await drawnPdf(`
for size in (12, 7):
    source = pymupdf.open().new_page(width=576, height=144)
    source.insert_textbox(Rect(20, 20, 556, 140), "${SENTENCE}" * 3, fontsize=size, fontname="tiro")
    picture = source.get_pixmap(dpi=400, colorspace="gray").pil_image().reduce(4)
    picture.save(data := io.BytesIO(), "PNG")
    page = page_of(width=576, height=144)
    page.insert_image(page.rect, stream=data.getvalue())`);
  const { path, job } = await server.run("ocr", [scan], { languages: ["eng"] });
  expect(await pageTexts(path)).toEqual(Array(2).fill(SENTENCE.repeat(3).trim()));
  expect(job.warnings).toMatchObject([{ code: "ocr_uncertain", params: { pages: "2" } }]);
});
