import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { DOT_PNG, flatDocument, written } from "../../../../test/documents/make.ts";
import { pdfText, zipText } from "../../../../test/documents/read.ts";
import {
  field,
  inList,
  item,
  list,
  listDefinition,
  paragraph,
  paragraphWith,
  val,
  wordFile,
} from "../../../../test/documents/word.ts";
import { EDITABLE_SAMPLES, PRINTED_SAMPLES, SAMPLE_PARTS, SAMPLES } from "../../../../test/documents/word-samples.ts";
import { useServer } from "../../../../test/harness.ts";
import { program } from "../../../../test/programs.ts";

const server = useServer();
let sample: string;

beforeAll(async () => {
  sample = await wordFile(SAMPLE_PARTS);
});

/** The words of text, Markdown or HTML on one line, with raised and lowered digits as Unicode has them. */
function words(markup: string) {
  const shifted = (digits: string) => (_: string, digit: string) => [...digits][Number(digit)] ?? "";
  return markup
    .replace(/<sup\b[^>]*>(\d)<\/sup>/g, shifted("⁰¹²³⁴⁵⁶⁷⁸⁹"))
    .replace(/<sub\b[^>]*>(\d)<\/sub>/g, shifted("₀₁₂₃₄₅₆₇₈₉"))
    .replace(/<\/?(?:a|span|font)\b[^>]*>|\\/g, "")
    .replace(/\[([^\]]*)\]\(http[^)]*\)/g, "$1")
    .replace(/<[^>]*>|[-+=:]{3,}|\||^#+/gm, " ")
    .replace(/&#8209;|\u2011/g, "-")
    .replace(/\s+/g, " ");
}

/** Converts, and expects that the content check finds no fault. */
async function textAs(source: string, target: string) {
  const { path, content, warnings } = await server.convert(source, target);
  expect(warnings.filter((code) => /^content_|^hidden_text/.test(code))).toEqual([]);
  if (target === "pdf") return pdfText(path);
  if (target !== "epub") return content.toString();
  const chapters = (await program(["bsdtar", "-tf", path])).match(/^.*html$/gm) ?? [];
  const pages = await Promise.all(chapters.sort().map((chapter) => zipText(path, chapter)));
  return pages.map((page) => page.slice(page.indexOf("<body"))).join("");
}

function expectShown(text: string, passages: string[]) {
  const shown = words(text);
  expect(passages.map(words).filter((passage) => !shown.includes(passage))).toEqual([]);
  expect(text).not.toMatch(/unseen|MERGEFIELD|Error:/);
}

const passagesOf = (samples: typeof SAMPLES) => samples.map(([, shown]) => shown);

test.each(["txt", "md", "epub", "html"])("what Word shows reaches %s, and nothing else does", async (target) => {
  const text = await textAs(sample, target);
  expectShown(text, passagesOf(SAMPLES));
  if (target !== "txt") expect(text).toContain("https://example.org/lease#rent");
});

test("what Word shows is printed, and nothing else is", async () => {
  expectShown(await textAs(sample, "pdf"), [
    ...passagesOf(PRINTED_SAMPLES),
    "Use 2 Ω ☑✓é",
    "α≥→π",
    "boxed",
    "Annex Crème",
  ]);
});

test.each(["odt", "rtf", "doc"])("fields, forms and changes survive the way through %s", async (format) => {
  const source = await wordFile({ ...SAMPLE_PARTS, body: EDITABLE_SAMPLES.map(([markup]) => markup).join("") });
  const { path } = await server.convert(source, format);
  expectShown(await textAs(path, "txt"), passagesOf(EDITABLE_SAMPLES));
});

test("page numbers and sound references stay fields", async () => {
  const caption = `<w:bookmarkStart w:id="1" w:name="plate"/>${field("SEQ Plate", "1")}<w:bookmarkEnd w:id="1"/>`;
  const source = await wordFile({
    body:
      paragraph("Plate ", caption) +
      paragraphWith("<w:pageBreakBefore/>", "Page ", field("PAGE", "9"), " shows plate ", field("REF plate \\h", "1")),
  });
  expect(await textAs(source, "pdf")).toContain("Page 2 shows plate 1");
  const markup = await zipText((await server.convert(source, "odt")).path, "content.xml");
  expect(markup).toMatch(/<text:sequence .*<text:page-number .*<text:bookmark-ref /s);
});

test("any order of clauses, skipped numbers and restarts is numbered as in Word", async () => {
  const step = fc.record({
    depth: fc.nat(2),
    kind: fc.constantFrom("shown", "shown", "shown", "hidden", "other", "restart"),
  });
  const numbers: number[] = [];
  const clauses: string[] = [];
  const lists = [list(1), list(2, 1)];
  const body = fc.sample(step, { seed: 14, numRuns: 80 }).map(({ depth: wanted, kind }, index) => {
    const depth = kind === "restart" ? 0 : Math.min(wanted, numbers.length);
    numbers.splice(depth, 3, kind === "restart" ? index : (numbers[depth] ?? 0) + 1);
    if (kind === "hidden") return paragraphWith(`${inList(1, depth)}<w:rPr><w:vanish/></w:rPr>`);
    clauses.push(`${numbers.join(".")}. clause${index}x`);
    if (kind !== "restart") return item(kind === "other" ? 2 : 1, depth, `clause${index}x`);
    lists.push(list(lists.length + 1, 1, `<w:lvlOverride w:ilvl="0">${val("startOverride", index)}</w:lvlOverride>`));
    return item(lists.length, 0, `clause${index}x`);
  });
  const levels = listDefinition(1, ["decimal", "%1."], ["decimal", "%1.%2."], ["decimal", "%1.%2.%3."]);
  const source = await wordFile({ body: body.join("") + paragraph("End"), numbering: levels + lists.join("") });
  const { path: rtf } = await server.convert(source, "rtf");
  for (const text of [await textAs(source, "txt"), await textAs(source, "pdf"), await textAs(rtf, "txt")]) {
    expect(words(text).match(/[\d.]+ clause\d+x/g)).toEqual(clauses);
  }
});

const rtfField = (code: string, result = "") => String.raw`{\field{\*\fldinst ${code}}{\fldrslt ${result}}}`;
const rtfBox = (state: number) => rtfField(String.raw`FORMCHECKBOX {\*\formfield{\fftype1\ffres${state}}}`);
const RTF = String.raw`{\rtf1\ansi{\fonttbl{\f0 Times New Roman;}{\f1\fcharset2 Symbol;}}
\pard Dear ${rtfField("MERGEFIELD Name", "Okoro")}, see ${rtfField("REF gone", "Annex B")} of ${rtfField("TITLE", "Lease")}\par
Offer 900{\v  unseen} ${rtfBox(1)} gas ${rtfBox(0)} oil ${rtfField(String.raw`FORMTEXT {\*\formfield{\fftype0}}`, "ground")}\par
Take 5 {\f1 m}g at 2 ${rtfField(String.raw`SYMBOL 87 \\f "Symbol"`)} per 10{\up6 5}\par
\trowd\cellx2000\cellx4000\intbl Debit\cell Credit\cell\row
\trowd\trleft2000\trftsWidthB3\trwWidthB2000\cellx4000\intbl 750\cell\row\pard\par}`;

test.each(["rtf", "doc"])("the fields, forms and short rows of %s arrive", async (format) => {
  const rtf = await written("a.rtf", RTF);
  const source = format === "rtf" ? rtf : (await server.convert(rtf, format)).path;
  const letter = "Dear Okoro, see Annex B of Lease";
  const passages = [letter, "Offer 900 ☒ gas ☐ oil ground", "Take 5 μg at 2 Ω per 10⁵"];
  expectShown(await textAs(source, "html"), passages);
  expectShown(await textAs(source, "pdf"), [letter]);
  expectShown(await textAs((await server.convert(source, format === "rtf" ? "odt" : "rtf")).path, "txt"), passages);
  const text = await textAs(source, "txt");
  expectShown(text, passages);
  const column = (cell: string) =>
    text
      .split("\n")
      .find((line) => line.includes(cell))
      ?.indexOf(cell);
  expect(column("750")).toBe(column("Credit"));
});

test("a DOC shows the stored text of a reference whose bookmark is gone", async () => {
  const body = paragraph('<w:bookmarkStart w:id="1" w:name="annex"/>', "Annex B", '<w:bookmarkEnd w:id="1"/>');
  const { content } = await server.convert(
    await wordFile({ body: body + paragraph("See ", field("REF annex", "Annex B")) }),
    "doc",
  );
  const wide = (text: string) => Buffer.from(text, "utf16le");
  wide("REF other").copy(content, content.indexOf(wide("REF annex")));
  const source = await written("a.doc", content);
  for (const target of ["txt", "pdf"]) expectShown(await textAs(source, target), ["See Annex B"]);
});

test.each(["txt", "html"])("the forms and hidden parts of an OpenDocument text are right in %s", async (target) => {
  const control = (id: string) => `<draw:control text:anchor-type="as-char" draw:control="${id}"/>`;
  const source = await flatDocument(
    "text",
    `<office:forms xmlns:form="urn:oasis:names:tc:opendocument:xmlns:form:1.0"><form:form>
<form:checkbox form:id="a" form:label="gas" form:current-state="checked"/><form:checkbox form:id="b" form:label="oil"/>
<form:text form:id="c" form:current-value="ground"/></form:form></office:forms>
<text:p>Heating ${control("a")}${control("b")}${control("c")} <text:text-input>floor</text:text-input></text:p>
<text:section text:name="aside" text:display="none"><text:p>unseen</text:p></text:section>
<text:p><text:hidden-paragraph text:condition="ooow:1" text:is-hidden="true"/>unseen</text:p>
<text:p>Rent <text:hidden-text text:condition="ooow:1" text:string-value="unseen"/>
<text:hidden-text text:condition="ooow:0" text:string-value="due">due</text:hidden-text></text:p>`,
  );
  expectShown(await textAs(source, target), ["Heating ☒ gas ☐ oil ground floor Rent due"]);
});

test("an imported RTF takes its place", async () => {
  const rtf = String.raw`{\rtf1\ansi {\b Cr\'e8me} annex\par\trowd\cellx2000\cellx4000\intbl Oslo\cell Hull\cell\row\pard\par}`;
  const source = await wordFile({
    body: `${paragraph("Before")}<w:altChunk r:id="chunk.dat"/>${paragraph("After")}`,
    related: { "chunk.dat": ["aFChunk", "application/rtf", rtf] },
  });
  expect(words(await textAs(source, "pdf"))).toContain("Before Crème annex Oslo Hull After");
  const { content, warnings } = await server.convert(source, "md");
  expect(words(`${content}`)).toContain("Before **Crème** annex Oslo Hull After");
  expect(warnings).not.toContain("objects_lost");
});

test("imported HTML keeps the pictures that it carries", async () => {
  const archive = [
    'Content-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html\n',
    `<p>Dots <img src="file:///C:/a.png" width=96 alt="Red"><img src="data:image/png;base64,${DOT_PNG}">`,
    `--b\nContent-Type: image/png\nContent-Transfer-Encoding: base64\nContent-Location: file:///C:/a.png\n\n${DOT_PNG}\n--b--`,
  ].join("\n");
  const source = await wordFile({
    body: '<w:altChunk r:id="chunk.mht"/>',
    related: { "chunk.mht": ["aFChunk", "message/rfc822", archive] },
  });
  const { path, warnings } = await server.convert(source, "pdf");
  const listed = await program(["pdfimages", "-list", path]);
  expect([listed.match(/(?<= )(8|96) +\1(?= +\d+B)/g)?.map(Number.parseFloat), warnings]).toEqual([[8, 96], []]);
  expect(await textAs(source, "md")).toContain("![Red](data:image/png");
});
