import { madeOnce, program, scratchPath } from "./programs.ts";

export const SENTENCE = "Harbour pilots guide every arriving vessel through the narrow channel before dawn. ";

const PRELUDE = `
import io, sys, pymupdf
from pymupdf import Rect
from PIL import Image
document = pymupdf.open()
saving = {}
def page_of(text="", size=24, **shape):
    page = document.new_page(**shape)
    page.insert_text((72, 100), text, fontsize=size)
    return page
def scan_of(text, turn=0, font="helv"):
    """A picture of printed text, turned clockwise."""
    page = pymupdf.open().new_page(width=400, height=200)
    page.insert_textbox(Rect(20, 20, 380, 190), text, fontsize=14, fontname=font)
    return page.get_pixmap(matrix=pymupdf.Matrix(3, 3).prerotate(turn), colorspace="gray").tobytes()
def photo(side):
    import numpy
    noise = numpy.random.default_rng(1).integers(0, 256, (side // 8, side // 8, 3), dtype="uint8")
    Image.fromarray(noise).resize((side, side), Image.BICUBIC).save(data := io.BytesIO(), "JPEG", quality=95)
    return data.getvalue()
def field(page, name, value):
    widget = pymupdf.Widget()
    widget.field_type, widget.field_name, widget.field_value = pymupdf.PDF_WIDGET_TYPE_TEXT, name, value
    widget.rect = Rect(72, 120, 300, 144)
    page.add_widget(widget)
def table(page, rows, top=300, ruled=True):
    for y, row in enumerate(rows):
        for x, text in enumerate(row):
            cell = Rect(72 + 120 * x, top + 24 * y, 192 + 120 * x, top + 24 + 24 * y)
            page.insert_text(cell.bl + (6, -8), text, fontsize=11)
            if ruled: page.draw_rect(cell)
`;

/** A PDF made by Python statements. They add pages to `document`, and may put options for saving in `saving`. */
export async function drawnPdf(code: string, name = "drawn.pdf") {
  const path = scratchPath(name);
  await program(["python3", "-c", `${PRELUDE}\n${code}\ndocument.save(sys.argv[1], deflate=True, **saving)`, path]);
  return path;
}

/** A page for each word, with a bookmark of that word. */
export function pdfOfWords(words: string[], name = "pages.pdf", more = "") {
  const code = `
words = ${JSON.stringify(words)}
for word in words: page_of(word)
document.set_toc([[1, word, number] for number, word in enumerate(words, 1)])`;
  return madeOnce(["pdfOfWords", words, name, more], () => drawnPdf(`${code}\n${more}`, name));
}

export async function encrypted(path: string, password: string) {
  const result = scratchPath("protected.pdf");
  await program(["qpdf", "--encrypt", password, "owner", "256", "--extract=n", "--", path, result]);
  return result;
}

/** The text of each page, as Poppler reads it. */
export async function pageTexts(path: string, password = "") {
  const text = await program(["pdftotext", "-upw", password, path, "-"]);
  return text
    .split("\f")
    .slice(0, -1)
    .map((page) => page.replace(/\s+/g, " ").trim());
}

/** The value of a Python expression about `document`. */
export async function readPdf(path: string, expression: string) {
  const code = `import json, sys, pymupdf\ndocument = pymupdf.open(sys.argv[1])\nprint(json.dumps(${expression}))`;
  return JSON.parse(await program(["python3", "-c", code, path]));
}

export const BOOKMARKS = "document.get_toc()";
export const FIELDS = "[[widget.field_name, widget.field_value] for page in document for widget in page.widgets()]";
export const LINKS = `[[link.get("uri") or link["page"] + 1 for link in page.get_links()] for page in document]`;

/** The box around the red of a page as Poppler draws it: left, top, right and bottom, in percent. */
export async function redBox(path: string, page = 1) {
  const picture = scratchPath("page");
  await program(["pdftoppm", "-cropbox", "-singlefile", "-scale-to", "400", "-f", `${page}`, path, picture]);
  const code = `
import json, sys
from PIL import Image, ImageChops
page = Image.open(sys.argv[1])
box = ImageChops.subtract(*page.split()[:2]).point(lambda value: value > 100).getbbox() or []
print(json.dumps([round(100 * side / page.size[index % 2]) for index, side in enumerate(box)]))`;
  return JSON.parse(await program(["python3", "-c", code, `${picture}.ppm`]));
}
