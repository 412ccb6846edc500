"""Writes each page as a slide: its text in editable boxes, over a picture of the rest."""

import io
import math
from dataclasses import dataclass

import pymupdf
from bidi_order import is_right_to_left
from each_page import Request, each_page
from font_names import family_of
from grouping import group_while
from line_breaks import SOFT_HYPHEN
from page_areas import remove_text, render_area
from page_notes import note_texts
from pdf_file import copy_of
from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_AUTO_SIZE
from pptx.slide import Slide
from pptx.util import Pt
from text_lines import Line, read_lines, without_rotation

BLANK_LAYOUT = 6
# PowerPoint's limits for a slide's side, in points.
SMALLEST_SIDE, LARGEST_SIDE = 72, 4032
# With a fixed line height, office programs put the baseline this far down the line.
BASELINE = 0.8
# PowerPoint's defaults, in thousandths of a per cent.
SHIFT_OF_SCRIPT = {1: "30000", -1: "-25000"}


@dataclass
class Page:
    width: float
    height: float
    lines: list[Line]
    backdrop: bytes | None
    comments: list[str]


def _read(page: pymupdf.Page, _: int) -> Page:
    comments = note_texts(page.parent, page.number + 1)
    # Removing the text changes the page, and a range may ask for it again.
    copy = copy_of(page)
    copy.bake()
    page = without_rotation(copy[0])
    lines = read_lines(page)
    remove_text(page)
    backdrop = render_area(page, page.rect).data if page.get_bboxlog() else None
    return Page(page.rect.width, page.rect.height, lines, backdrop, comments)


def _follows(box: list[Line], line: Line) -> bool:
    last = box[-1]
    step = line.origin[1] - last.origin[1]
    is_even = len(box) == 1 or abs(step - (last.origin[1] - box[-2].origin[1])) < 0.5
    is_aligned = abs(line.box.x0 - last.box.x0) < 1 and line.direction == last.direction == (1, 0)
    return is_aligned and is_even and abs(line.size - last.size) < 0.1 and 0 < step < 1.8 * line.size


def _add_text(slide: Slide, lines: list[Line], scale: float, offset: pymupdf.Point) -> None:
    first = lines[0]
    step = lines[1].origin[1] - first.origin[1] if len(lines) > 1 else 1.2 * first.size
    across, down = first.direction
    height = step * len(lines)
    if across > 0.999:
        width = max(line.box.width for line in lines)
        corner = pymupdf.Point(first.box.x0, first.origin[1] - BASELINE * step)
    else:
        # A box rotates around its centre.
        width = max(first.box.width, first.box.height) / max(abs(across), abs(down))
        corner = (first.box.tl + first.box.br) / 2 - (width / 2, height / 2)
    corner = corner * scale + offset
    shape = slide.shapes.add_textbox(Pt(corner.x), Pt(corner.y), Pt(width * scale), Pt(height * scale))
    shape.rotation = math.degrees(math.atan2(down, across))
    frame = shape.text_frame
    frame.word_wrap, frame.auto_size = False, MSO_AUTO_SIZE.NONE
    frame.margin_left = frame.margin_top = frame.margin_right = frame.margin_bottom = 0
    for index, line in enumerate(lines):
        paragraph = frame.add_paragraph() if index else frame.paragraphs[0]
        paragraph.line_spacing = Pt(min(step * scale, 1584))
        if is_right_to_left(line.text):
            paragraph._p.get_or_add_pPr().set("rtl", "1")
        for run in line.runs:
            added = paragraph.add_run()
            added.text = run.text.replace(SOFT_HYPHEN, "-")
            font = added.font
            font.name, font.bold, font.italic = family_of(run.font), run.bold, run.italic
            font.size = Pt(min(max(run.size * scale, 1), 4000))
            font.color.rgb = RGBColor(*run.color.to_bytes(3, "big"))
            if run.script:
                font._element.set("baseline", SHIFT_OF_SCRIPT[run.script])
            if run.link:
                added.hyperlink.address = run.link


def write_slides(request: Request) -> list[str]:
    deck = Presentation()
    deck.core_properties.title = request["title"][:255]
    deck.core_properties.last_modified_by = deck.core_properties.comments = ""
    for position, page in enumerate(each_page(request, _read, is_slow=True)):
        if position == 0:
            shrink = min(1, LARGEST_SIDE / max(page.width, page.height))
            width, height = (max(side * shrink, SMALLEST_SIDE) for side in (page.width, page.height))
            deck.slide_width, deck.slide_height = Pt(width), Pt(height)
        # All slides have one size, so a page of another shape is fitted and centred.
        scale = min(width / page.width, height / page.height)
        offset = pymupdf.Point(width - page.width * scale, height - page.height * scale) / 2
        slide = deck.slides.add_slide(deck.slide_layouts[BLANK_LAYOUT])
        slide.shapes.turbo_add_enabled = True
        if page.backdrop:
            place = (offset.x, offset.y, page.width * scale, page.height * scale)
            slide.shapes.add_picture(io.BytesIO(page.backdrop), *map(Pt, place))
        for lines in group_while((line for line in page.lines if not line.is_hidden), _follows):
            _add_text(slide, lines, scale, offset)
        if notes := [line.text for line in page.lines if line.is_hidden] + page.comments:
            slide.notes_slide.notes_text_frame.text = "\n".join(notes)
    deck.save("slides.pptx")
    return ["slides.pptx"]
