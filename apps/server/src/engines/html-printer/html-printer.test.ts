import { expect, test } from "vitest";
import { pdfPages, pdfText } from "../../../test/documents/read.ts";
import { refusal, useServer } from "../../../test/harness.ts";
import { program } from "../../../test/programs.ts";

const server = useServer();
const page = (content: string | Buffer) => ({ name: "page.html", content });

test("a page is printed with its styles and in its encoding, without its scripts", async () => {
  const html = `<meta charset="windows-1252"><meta http-equiv="refresh" content="0; url=about:blank">
<style>b { display: none }</style><p>Café crème<b>hidden</b></p><script>document.write("scripted")</script>`;
  const { path, warnings } = await server.convert(page(Buffer.from(html, "latin1")), "pdf");
  expect((await pdfText(path)).trim()).toBe("Café crème");
  expect(warnings).toEqual(["scripts_not_run"]);
});

test("page range, size and PDF/A are honoured", async () => {
  const source = page('<p style="break-after: page">first</p><p>second</p>');
  const { path } = await server.convert(source, "pdf", { pages: "2-", page_size: "letter", pdfa: true });
  expect([(await pdfText(path)).trim(), await pdfPages(path)]).toEqual([
    "second",
    { count: 1, width: 612, height: 792 },
  ]);
  expect(await program(["pdfinfo", "-meta", path])).toMatch(/pdfaid:part\W+2/);
  expect(await refusal(server.convert(source, "pdf", { pages: "3" }))).toMatchObject({ code: "invalid_request" });
});

test("a page that only scripts would fill is refused instead of printed blank", async () => {
  const refused = await refusal(server.convert(page('<div id="app"></div><script src="app.js"></script>'), "pdf"));
  expect(refused.error).toContain("scripts");
});

test("tags in capitals give the same warnings", async () => {
  const { losses } = await server.upload(page('<P>Old <IMG SRC = "a.gif"><SCRIPT>go()</SCRIPT>'));
  expect(losses.pdf).toEqual(["linked_pictures_lost", "scripts_not_run"]);
});
