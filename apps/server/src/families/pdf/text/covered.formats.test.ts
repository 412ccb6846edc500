import { expect, test } from "vitest";
import { zipText } from "../../../../test/documents/read.ts";
import { useServer } from "../../../../test/harness.ts";
import { drawnPdf } from "../../../../test/pdf.ts";

const server = useServer();

const DRAWING = `
page, top = page_of(), 40
BLACK, WHITE = (0, 0, 0), (1, 1, 1)
def line(start, word="Marta Lind", **style):
    global top
    top += 40
    page.insert_text((72, top), f"{start} {word} today.", fontsize=12, **style)
    left = 72 + pymupdf.get_text_length(f"{start} ", fontsize=12)
    return Rect(left, top - 10, left + pymupdf.get_text_length(word, fontsize=12), top + 3)
page.draw_rect(line("Box"), color=None, fill=BLACK)
page.draw_rect(line("Paper"), color=None, fill=WHITE)
page.draw_rect(line("Behind"), color=None, fill=BLACK, overlay=False)
page.draw_rect(line("Part 1234", "5678"), color=None, fill=BLACK)
box = line("Pen")
page.draw_line((box.x0, top - 4), (box.x1, top - 4), width=13)
ink = pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, 8, 8))
ink.clear_with(0)
page.insert_image(line("Picture"), pixmap=ink, keep_proportion=False)
note = page.add_rect_annot(line("Annotation"))
note.set_colors(stroke=BLACK, fill=BLACK)
note.update()
box = line("Retyped")
page.draw_rect(box + (0, -2, 0, 2), color=None, fill=WHITE)
page.insert_text((box.x0, top), "Jon Berg", fontsize=12)
top += 40
page.insert_htmlbox(Rect(72, top - 12, 400, top + 20), 'White <span style="color: #fff">Marta Lind</span> today.')
line("Wholly", "unseen", color=WHITE)
page.draw_rect(line("Heading", "Kiel", color=WHITE) + (-60, -4, 60, 4), fill=BLACK, overlay=False)
page.draw_rect(line("Glass", "Oslo, I_I"), color=None, fill=(1, 1, 0), fill_opacity=0.4)
page.add_highlight_annot(line("Highlight", "Bergen"))
page.add_text_annot(line("Icon", "Tromsø").tl, "")
page, top = page_of(), 300
page.draw_rect(line("Turned"), color=None, fill=BLACK)
page.set_rotation(90)`;

test("covered words are left out of a line that shows, and words that can be seen stay", async () => {
  const file = await drawnPdf(DRAWING);
  const { content, warnings } = await server.convert(file, "txt");
  expect(content.toString().replace(/█+/g, "█").replace(/\s+/g, " ").split(" today. ")).toEqual([
    "Box █",
    "Paper",
    "Behind █",
    "Part 1234 █",
    "Pen █",
    "Picture █",
    "Annotation █",
    "Retyped Jon Berg",
    "White",
    "Heading Kiel",
    "Glass Oslo, I_I",
    "Highlight Bergen",
    "Icon Tromsø",
    "Turned █",
    "",
  ]);
  expect(warnings).toEqual(["pdf_pictures_dropped"]);
  const slides = await server.convert(file, "pptx");
  expect(await zipText(slides.path, "ppt/slides/slide1.xml")).not.toMatch(/Marta|Lind|5678/);
  expect(slides.warnings).toEqual(["pdf_layout_rebuilt"]);
});

test("a blacked-out cell is empty, and a box with a label gives only the label, with no warning that quotes", async () => {
  const file = await drawnPdf(`
page = page_of("Paid to account NO93 8601 1117", 11)
table(page, [["Name", "Port", "Fee"], ["Anna Berg", "Oslo", "120"], ["Marta Lind", "Hull", "340"], ["Jon", "Kiel", "7"]])
for box in page.search_for("Marta Lind") + page.search_for("NO93 8601 1117"): page.draw_rect(box, fill=(0, 0, 0))
page.insert_text(box.bl + (4, -4), "(b)(6)", color=(1, 1, 1), fontsize=8)`);
  const { content, warnings } = await server.convert(file, "txt");
  expect(content.toString()).toBe(
    "Paid to account (b)(6)\n\nName\tPort\tFee\nAnna Berg\tOslo\t120\n\tHull\t340\nJon\tKiel\t7\n",
  );
  expect(warnings).toEqual([]);
});
