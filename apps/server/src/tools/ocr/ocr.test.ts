import { expect, test } from "vitest";
import { refusal, useServer } from "../../../test/harness.ts";
import { drawnPdf, encrypted, FIELDS, pageTexts, pdfOfWords, readPdf, SENTENCE } from "../../../test/pdf.ts";
import { program, scratchPath } from "../../../test/programs.ts";

const server = useServer();

async function pictureOf(text: string, font = "helv") {
  const pdf = await drawnPdf(
    `page = page_of(width=400, height=200)\npage.insert_image(page.rect, stream=scan_of("${text}", font="${font}"))`,
  );
  const stem = scratchPath("photo");
  await program(["pdftoppm", "-png", "-singlefile", pdf, stem]);
  return `${stem}.png`;
}

test("a number stays whole at a 1, and numbers with a space between them stay apart", async () => {
  const texts = ["Front 0017482", "Berths 1 2 31 17 and 21 500"];
  const drawn = await drawnPdf(`for text in ${JSON.stringify(texts)}: page_of(text)`);
  const scan = scratchPath("scan.pdf");
  await program(["gs", "-q", "-sDEVICE=pdfimage8", "-r100", "-o", scan, drawn]);
  expect(await pageTexts((await server.run("ocr", [scan])).path)).toEqual(texts);
});

test("a protected file keeps its password and restrictions", async () => {
  const file = await encrypted(await pdfOfWords(["lantern"]), "sésame");
  const { path, warnings } = await server.run("ocr", [file], { password: "sésame" });
  expect([await pageTexts(path, "sésame"), warnings]).toEqual([["lantern"], ["ocr_not_needed"]]);
  await expect(pageTexts(path)).rejects.toThrow("Incorrect password");
  expect(await program(["qpdf", "--show-encryption", "--password=sésame", path])).toContain("any purpose: not allowed");
});

test("scans are recognised and turned upright, while text and forms are kept", async () => {
  const file = await drawnPdf(`
page = page_of("Typed heading", width=400, height=400)
field(page, "name", "Ann")
page.insert_image(Rect(0, 200, 400, 400), stream=scan_of("${SENTENCE}"))
page = page_of(width=200, height=400)
page.insert_image(page.rect, stream=scan_of("${SENTENCE}" * 4, turn=90))
page_of("Only typed")`);
  const { path, warnings } = await server.run("ocr", [file]);
  const [mixed, turned, typed] = await pageTexts(path);
  expect(mixed).toBe(`Typed heading Ann ${SENTENCE.trim()}`);
  expect(turned).toContain(SENTENCE.trim());
  expect(typed).toBe("Only typed");
  expect(await readPdf(path, `[[page.rotation for page in document], document.is_form_pdf, ${FIELDS}]`)).toEqual([
    [0, 270, 0],
    1,
    [["name", "Ann"]],
  ]);
  expect(warnings).toEqual([]);

  const again = await server.run("ocr", [path]);
  expect(await pageTexts(again.path)).toEqual([mixed, turned, typed]);
  expect(again.warnings).toEqual(["ocr_not_needed"]);
});

test("a picture becomes text in the chosen language", async () => {
  const picture = await pictureOf("今天天气很好我们一起去公园", "china-s");
  const { name, content } = await server.run("ocr", [picture], { format: "txt", languages: ["chi_sim"] });
  expect(name).toBe("photo.txt");
  expect(content.toString()).toContain("我们一起去公园");
});

test("a scan on a cropped and rotated page is read, and stays as it is shown", async () => {
  const file = await drawnPdf(`
page = page_of(width=300, height=500)
page.insert_image(Rect(50, 50, 250, 450), stream=scan_of("${SENTENCE}" * 4, turn=270))
page.set_cropbox(Rect(40, 40, 260, 460))
page.set_rotation(90)`);
  const { path } = await server.run("ocr", [file]);
  expect((await pageTexts(path))[0]).toContain(SENTENCE.trim());
  const firstWord = "[round(x / 10) for x in (page.search_for('Harbour')[0] * page.rotation_matrix).tl]";
  const found = await readPdf(path, `[[page.rotation, ${firstWord}] for page in document]`);
  expect(found).toEqual([[90, [3, 3]]]);
});

test("the installed languages are offered by name, and no other is taken", async () => {
  const formats = JSON.stringify(await server.json("GET", "/api/formats"));
  for (const label of ["French", "German", "Spanish", "Russian", "Simplified Chinese", "Japanese"]) {
    expect(formats).toContain(`"label":"${label}"`);
  }
  const { code } = await refusal(server.run("ocr", [await pdfOfWords(["a"])], { languages: ["../eng"] }));
  expect(code).toBe("invalid_request");
});
