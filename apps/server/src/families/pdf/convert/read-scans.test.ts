import { expect, test } from "vitest";
import { refusal, useServer } from "../../../../test/harness.ts";
import { drawnPdf, SENTENCE } from "../../../../test/pdf.ts";
import { program, scratchPath } from "../../../../test/programs.ts";

const server = useServer();

const GERMAN =
  "Für Ihre Bestellung vom März möchten wir uns herzlich bedanken. Die Größe der Lieferung übersteigt unsere übliche " +
  "Kapazität, weshalb wir zwei Fahrzeuge schicken müssen.";
const RUSSIAN = "Благодарим вас за заказ. Посылка будет отправлена в течение пяти рабочих дней.";
const JAPANESE = "本日はご注文いただき、誠にありがとうございます。商品は三営業日以内に発送いたします。";
const ARABIC = "سيتم إرسال الشحنة خلال ثلاثة أيام عمل وإذا كانت لديكم أسئلة يرجى الاتصال بخدمة العملاء في مكتبنا";
const GREEK = "Αγαπητοί πελάτες, σας ευχαριστούμε για την παραγγελία σας. Το δέμα θα αποσταλεί εντός τριών ημερών.";

const SCAN = `
def scan(text, stamp=""):
    source = pymupdf.open().new_page(width=420, height=120)
    source.insert_htmlbox((20, 20, 400, 110), f'<p style="font-size:11pt">{text}</p>')
    page = page_of(stamp, size=8, width=420, height=120)
    page.insert_image(page.rect, pixmap=source.get_pixmap(dpi=200, colorspace="gray"), overlay=False)
`;
const scansOf = (...texts) => drawnPdf(`${SCAN}\nfor text in ${JSON.stringify(texts)}: scan(text)`);

async function pictureOf(pdf, dpi = 200) {
  const stem = scratchPath("photo");
  await program(["pdftoppm", "-png", "-r", `${dpi}`, "-singlefile", pdf, stem]);
  return `${stem}.png`;
}

test("each scanned page is read in its own language", async () => {
  const { content, warnings } = await server.convert(await scansOf(GERMAN, RUSSIAN, JAPANESE, ARABIC), "txt");
  for (const text of [GERMAN, RUSSIAN, JAPANESE, "إرسال الشحنة خلال ثلاثة"]) expect(content.toString()).toContain(text);
  expect(warnings).toEqual(["text_recognised"]);
});

test("a stamped scan among typed pages is read, if it is among those asked for", async () => {
  const file = await drawnPdf(
    `${SCAN}\nfor at in range(40): scan("${SENTENCE}", "Scanned with an app") if at == 20 else page_of(f"word{at}")`,
  );
  const all = await server.convert(file, "md");
  expect(all.content.toString()).toMatch(/word19.*Harbour pilots guide.*word21/s);
  expect(all.warnings).toContain("text_recognised");
  expect((await server.convert(file, "txt", { pages: "1-20" })).warnings).not.toContain("text_recognised");
});

test("a chosen language that does not fit, and one that is not installed, are named", async () => {
  const { job } = await server.convert(await scansOf(GERMAN), "txt", { languages: ["en"] });
  expect(job.warnings).toContainEqual(
    expect.objectContaining({ code: "ocr_wrong_language", message: expect.stringContaining("German") }),
  );
  expect(await refusal(server.convert(await scansOf(GREEK), "txt"))).toMatchObject({
    code: "unsupported_conversion",
    error: expect.stringContaining("Greek"),
  });
});

test("a photo of a ruled table, taken at an angle and half in shadow, keeps its rows and numbers", async () => {
  const rows = [
    ["Item", "Count", "Price"],
    ["Rope", "120", "4.50"],
    ["Sail", "80", "310.00"],
    ["Mast", "45", "1250.75"],
  ];
  const sheet = await pictureOf(await drawnPdf(`table(page_of(width=500, height=260), ${JSON.stringify(rows)}, 80)`));
  const photo = scratchPath("desk.jpg");
  const corners = "0,0 150,130 1389,0 1270,90 1389,722 1330,650 0,722 60,620";
  await program([
    ...["convert", sheet, "-background", "#654", "-virtual-pixel", "background", "-distort", "Perspective", corners],
    ...["(", "+clone", "-sparse-color", "barycentric", "0,0 #eee 1389,0 #777", ")", "-compose", "multiply"],
    ...["-composite", photo],
  ]);
  const { content, warnings } = await server.convert(photo, "txt");
  expect(content.toString()).toBe(`${rows.map((row) => row.join("\t")).join("\n")}\n`);
  expect(warnings).toEqual(["text_recognised"]);
});

test("a picture without text gives no invented words", async () => {
  const picture = await pictureOf(
    await drawnPdf("page = page_of(width=200, height=200)\npage.insert_image(page.rect, stream=photo(400))"),
    144,
  );
  expect(await refusal(server.convert(picture, "txt"))).toMatchObject({ params: { reason: "no_text" } });
});
