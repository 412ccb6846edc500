import sharp from "sharp";
import { expect, test } from "vitest";
import { fromPython, withPartChanged } from "../../../../../test/documents/make.ts";
import { refusal, useServer } from "../../../../../test/harness.ts";

const server = useServer();

const deck = await fromPython(
  "Q3 talk.pptx",
  String.raw`import datetime, io
from lxml import etree
from PIL import Image
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.util import Inches, Pt
A = 'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"'
deck = Presentation()
def box(shapes, text, *place):
    frame = shapes.add_textbox(*map(Inches, place)).text_frame
    frame.text = text
    return frame.paragraphs[0]
def slide(layout, title=None):
    made = deck.slides.add_slide(deck.slide_layouts[layout])
    if title: made.shapes.title.text = title
    box(made.shapes, "Port Authority", 0.3, 7, 3, 0.4)
    number = box(made.shapes, "Page ", 8, 7, 1, 0.4)
    number._p.append(etree.fromstring(f'<a:fld {A} id="{{{"0" * 8}-0000-0000-0000-{"0" * 12}}}" type="slidenum"><a:t>9</a:t></a:fld>'))
    return made
def picture(shapes, format, left):
    Image.new("RGB", (80, 60), "red").save(content := io.BytesIO(), format)
    return shapes.add_picture(content, Inches(left), Inches(5))

one = slide(1, "Rigging\vand sails")
frame = one.placeholders[1].text_frame
frame.text = "Rope"
for text in ("hemp", "nylon"):
    line = frame.add_paragraph()
    line.text, line.level = text, 1
    line._p.pPr.append(etree.fromstring(f'<a:buAutoNum {A} type="arabicPeriod" startAt="3"/>'))
run = frame.add_paragraph().add_run()
run.text, run.hyperlink.address = "Sail", "https://example.com/sail"
one.notes_slide.notes_text_frame.text = "Speak slowly."

slide(1, "A secret plan for the harbour")._element.set("show", "0")

cards = slide(6).shapes
for column in (1, 0):
    box(cards, f"Body {column}", 0.5 + 5 * column, 2.6, 4, 2)
    box(cards, f"Head {column}", 0.5 + 5 * column, 2, 4, 0.5)
box(cards, "Typed title", 0.5, 0.3, 9, 1).runs[0].font.size = Pt(36)
box(cards, "Off the slide", -5, 1, 2, 1)
group = cards.add_group_shape().shapes
box(group, "Right", 5, 5.5, 4, 0.5)
box(group, "Left", 0.5, 5.5, 4, 0.5)

figures = slide(5, "Figures").shapes
table = figures.add_table(3, 2, Inches(1), Inches(2), Inches(3), Inches(2)).table
for cell, text in zip(table.iter_cells(), ["Name", "A|B", "x\ny", "1", "wide"]): cell.text = text
table.cell(2, 0).merge(table.cell(2, 1))
data = CategoryChartData(number_format="0.0%")
data.categories = [datetime.date(2024, 1, 31), datetime.date(2024, 2, 29)]
data.add_series("Share", [0.1234, None])
data.add_series("Cost", [1234.5, -7], number_format='#,##0.00" €";\\(#,##0.00" €"\\)')
figures.add_chart(4, Inches(4.2), Inches(2), Inches(4), Inches(2), data)
picture(figures, "TIFF", 1)._element.nvPicPr.cNvPr.set("descr", "A red flag")
picture(figures, "PNG", 3).crop_left = 0.5

last = slide(6)
for row, (label, text) in enumerate((("One", "Moor"), ("Two", "Unload"))):
    box(last.shapes, label, 1, 5.2 + row * 0.5, 1, 0.45)
    box(last.shapes, text, 3, 5.2 + row * 0.5, 3, 0.45)
box(last.shapes, "Energy: ", 1, 1, 6, 1)._p.append(etree.fromstring("""<m xmlns="http://schemas.microsoft.com/office/drawing/2010/main">
<oMath xmlns="http://schemas.openxmlformats.org/officeDocument/2006/math"><f><num><r><t>𝑚</t></r></num><den><r><t>2</t></r></den></f></oMath></m>"""))
DIAGRAM = "http://schemas.openxmlformats.org/drawingml/2006/diagram"
RELATED = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
points = "".join(f'<pt modelId="{name}"><t><a:p><a:r><a:t>{name}</a:t></a:r></a:p></t></pt>' for name in ("Crew", "Cook", "Captain"))
links = '<cxn srcId="0" destId="Cook" srcOrd="1"/><cxn srcId="0" destId="Captain" srcOrd="0"/><cxn srcId="Captain" destId="Crew"/>'
model = f'<dataModel xmlns="{DIAGRAM}" {A}><ptLst><pt modelId="0" type="doc"/>{points}</ptLst><cxnLst>{links}</cxnLst></dataModel>'
part = Part(PackURI("/ppt/diagrams/data1.xml"), "application/vnd.openxmlformats-officedocument.drawingml.diagramData+xml", deck.part.package, model.encode())
graphic = last.shapes.add_table(1, 1, Inches(1), Inches(3), Inches(6), Inches(2))._element.graphic.graphicData
graphic.set("uri", DIAGRAM)
graphic[:] = [etree.Element(f"{{{DIAGRAM}}}relIds", {f"{{{RELATED}}}dm": last.part.relate_to(part, f"{RELATED}/diagramData")})]
deck.save(path)`,
);

/** Without the padding that differs between versions of Pandoc. */
const tidy = (content: Buffer) =>
  content
    .toString()
    .replace(/(?<=\S) {2,}/g, " ")
    .replace(/^ +/gm, "  ")
    .replace(/-{4,}/g, "---");

test("slides keep their structure, notes and data, and lose what is hidden or repeated", async () => {
  const { content, warnings } = await server.convert(deck, "md", { pictures: "omit", page_marks: true });
  expect(warnings.sort()).toEqual(["hidden_slides_lost", "speaker_notes_shown", "styling_lost"]);
  expect(tidy(content).trim().split("\n\n")).toEqual([
    "<!-- slide 1 -->",
    "# Rigging and sails",
    "- Rope\n  3. hemp\n  4. nylon\n- [Sail](https://example.com/sail)",
    "Port Authority",
    "> **Notes:**\n>\n> Speak slowly.",
    "<!-- slide 3 -->",
    "# Typed title",
    ...["Head 0", "Body 0", "Head 1", "Body 1", "Left", "Right"],
    "<!-- slide 4 -->",
    "# Figures",
    "| Name | A\\|B |\n|---|---|\n| x<br>y | 1 |\n| wide | |",
    "| | Share | Cost |\n|---|---:|---:|\n| 2024-01-31 | 12.3% | 1,234.50 € |\n| 2024-02-29 | | (7.00 €) |",
    "A red flag",
    "<!-- slide 5 -->",
    "Energy: $\\frac{m}{2}$",
    "- Captain\n  - Crew\n- Cook",
    ...["One", "Moor", "Two", "Unload"],
  ]);
});

test("pictures are files that a browser shows, without what was cropped off", async () => {
  const { content, outputs } = await server.convert(deck, "md", { pictures: "files", pages: "3" });
  const links = [...content.toString().matchAll(/!\[.*?\]\((.*?)\)/g)].map(([, link]) => link);
  expect(outputs.map(({ name }) => name)).toEqual(["Q3 talk.md", ...links]);
  const pictures = await Promise.all(outputs.slice(1).map((output) => sharp(output.content).metadata()));
  expect(pictures).toMatchObject([80, 40].map((width) => ({ format: "png", width })));
  expect(content.toString().match(/^# .*/gm)).toEqual(["# Figures"]);
});

test("OpenDocument slides and plain text are read the same way", async () => {
  const { content, warnings } = await server.convert((await server.convert(deck, "odp")).path, "txt");
  expect(warnings.filter((code) => /^content|^hidden|^charts/.test(code))).toEqual(["hidden_slides_lost"]);
  expect(tidy(content)).toMatch(/Rope\n {2}3\. hemp.*Speak slowly.*Head 1\n\nBody 1.*2024-01-31/s);
  expect(tidy(content).match(/Port Authority|secret/g)).toEqual(["Port Authority"]);
});

test("slides with nothing to read are refused", async () => {
  const show = await withPartChanged(deck, "a.pptx", "ppt/slides/slide1.xml", ["<p:cNvPr ", '<p:cNvPr hidden="1" ']);
  const silent = await withPartChanged(show, "b.pptx", "ppt/notesSlides/notesSlide1.xml", ["Speak slowly.", ""]);
  expect((await refusal(server.convert(silent, "txt", { pages: "1" }))).error).toContain("no text");
});
