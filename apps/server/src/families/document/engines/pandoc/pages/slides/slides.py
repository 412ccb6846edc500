"""Reads each visible slide: its title, its shapes in reading order, and its speaker notes."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from dom import Element, name_of, text_of
from lxml.builder import E

from .charts import read_chart
from .equations import Equations
from .graphics import read_diagram, read_table, shown_part
from .paragraphs import TextReader
from .parts import OFF, ON, Part, attribute, find, find_all, open_presentation
from .reading_order import Box, in_reading_order
from .shapes import FOOTERS, TITLES, Shape, shapes_in

# A footer that is a plain text box lies within this share of the slide's height from its top or bottom.
MARGIN = 0.15
MIN_REPEATS = 3
MIN_TITLE_SIZE, MAX_TITLE_LENGTH = 2400, 150
# Some programs store the name or the path of a picture's file as its description.
FILE_NAME = re.compile(r"(\S+|.*[\\/].*)\.(png|jpe?g|gif|bmp|tiff?|[ew]mf|svg|webp)", re.I)

# Takes a picture's media type and content, and returns its address.
SavePicture = Callable[[str, bytes], str]


def has_content(shape: Shape) -> bool:
    """Lines and empty boxes would only hide the gaps that give the reading order."""
    return any(True for _ in shape.element.iter("{*}t", "{*}blip", "{*}graphicData"))


def is_numbering(shape: Shape) -> bool:
    """Whether it only says something like "Slide 3 of 12"."""
    has_number = any(field.get("type") == "slidenum" for field in find_all(shape.element, "txBody/p/fld"))
    is_one_line = len(find_all(shape.element, "txBody/p")) == 1
    return shape.role == "sldNum" or (has_number and is_one_line and len(shape.text.split()) <= 3)


def typed_title(shapes: list[Shape], height: float) -> Shape | None:
    """A slide without a placeholder for its title may have it in a text box: short, high up, and the largest text."""
    texts = sorted((shape for shape in shapes if shape.text), key=lambda shape: -shape.font_size)
    if not texts or texts[0].font_size < MIN_TITLE_SIZE or texts[0].role:
        return None
    first, *others = texts
    is_short = len(first.text) <= MAX_TITLE_LENGTH and len(find_all(first.element, "txBody/p")) <= 2
    stands_out = all(one.font_size < first.font_size for one in others)
    is_on_top = first.box.top < height / 5 or all(one.box.top > first.box.top for one in others)
    return first if is_short and stands_out and is_on_top else None


class SlideReader:
    def __init__(self, presentation: Part, save_picture: SavePicture) -> None:
        size = [float(attribute(presentation.root, "sldSz", side) or "inf") for side in ("cx", "cy")]
        self.area = Box(0, 0, size[0], size[1])
        self.save_picture = save_picture
        self.equations = Equations()
        self._pictures: dict[object, str] = {}
        self._repeats: Counter[object] = Counter()
        self._seen: set[object] = set()

    def shapes_of(self, slide: Part) -> list[Shape]:
        def is_on_slide(box: Box) -> bool:
            return box.right >= 0 and box.bottom >= 0 and box.left < self.area.right and box.top < self.area.bottom

        shapes = shapes_in(find(slide.root, "cSld/spTree"), slide)
        return [shape for shape in shapes if has_content(shape) and is_on_slide(shape.box) and not is_numbering(shape)]

    def _running_key(self, shape: Shape) -> object:
        """What makes a footer or a logo the same on another slide. It is None for a shape that cannot be one."""
        if shape.role in FOOTERS:
            return shape.text
        is_in_margin = shape.box.bottom <= self.area.bottom * MARGIN or shape.box.top >= self.area.bottom * (1 - MARGIN)
        if shape.role or not is_in_margin or name_of(shape.element) not in ("sp", "pic"):
            return None
        picture = shape.part.linked(find(shape.element, ".//blip"), "embed")
        return (shape.text, picture, shape.box) if shape.text or picture else None

    def _is_repeated(self, shape: Shape, slide_count: int) -> bool:
        """A footer or a logo is kept where it first appears."""
        key = self._running_key(shape)
        if shape.role not in FOOTERS and (key is None or self._repeats[key] < max(MIN_REPEATS, slide_count / 2)):
            return False
        is_repeated = key in self._seen or key == ""
        self._seen.add(key)
        return is_repeated

    def _picture(self, shape: Shape, fill: Element) -> list[Element]:
        blip, crop = find(fill, "blip"), find(fill, "srcRect")
        address = shape.part.address(blip, "link")
        if picture := shape.part.linked(blip, "embed") or shape.part.linked(find(blip, ".//svgBlip"), "embed"):
            key = (picture, None if crop is None else tuple(crop.items()))
            if key not in self._pictures:
                self._pictures[key] = self.save_picture(*shown_part(picture, crop))
            address = self._pictures[key]
        description = attribute(shape.element, "*/cNvPr", "descr") or attribute(shape.element, "*/cNvPr", "title")
        return [E.p(E.img(src=address, alt="" if FILE_NAME.fullmatch(description) else description))]

    def _graphic(self, shape: Shape, text: TextReader) -> list[Element]:
        data, part = find(shape.element, "graphic/graphicData"), shape.part
        if (table := find(data, "tbl")) is not None:
            return [read_table(table, text)]
        if chart := part.linked(find(data, "chart")):
            return read_chart(chart.root)
        if diagram := part.linked(find(data, "relIds"), "dm"):
            return read_diagram(diagram.root, TextReader(diagram, self.equations))
        # An embedded object has a picture of itself.
        return [block for fill in find_all(data, ".//blipFill")[:1] for block in self._picture(shape, fill)]

    def _content(self, shape: Shape) -> list[Element]:
        element, text = shape.element, TextReader(shape.part, self.equations)
        if name_of(element) == "grpSp":
            return self._in_order(list(filter(has_content, shapes_in(element, shape.part))))
        if name_of(element) == "graphicFrame":
            return self._graphic(shape, text)
        blocks = text.blocks(find(element, "txBody"), shape.list_styles)
        # Behind text, a picture is only a texture.
        fills = find_all(element, "blipFill") or ([] if blocks else find_all(element, "spPr/blipFill"))
        blocks += [block for fill in fills for block in self._picture(shape, fill)]
        address = shape.part.address(find(element, "*/cNvPr/hlinkClick"))
        return [E.a(*blocks, href=address)] if address else blocks

    def _in_order(self, shapes: list[Shape]) -> list[Element]:
        lines = [line for shape in shapes for line in find_all(shape.element, ".//p") if find(line, "r") is not None]
        is_right_to_left = sum(attribute(line, "pPr", "rtl") in ON for line in lines) * 2 > len(lines)
        ordered = in_reading_order(shapes, lambda shape: shape.box, is_right_to_left)
        return [block for shape in ordered for block in self._content(shape)]

    def _notes(self, slide: Part) -> list[Element]:
        page = slide.related("notesSlide")
        shapes = shapes_in(find(page.root, "cSld/spTree"), page) if page else []
        blocks = [block for one in shapes if one.role in ("body", "") and one.text for block in self._content(one)]
        return [E.blockquote(E.p(E.b("Notes:")), *blocks)] if blocks else []

    def _slide(self, slide: Part, shapes: list[Shape], slide_count: int) -> list[Element]:
        title = next((shape for shape in shapes if shape.role in TITLES), None) or typed_title(shapes, self.area.bottom)
        shapes = [shape for shape in shapes if shape is not title and not self._is_repeated(shape, slide_count)]
        heading = E.h1(*TextReader(slide, self.equations).one_line(title and find(title.element, "txBody")))
        body, footers = ([one for one in shapes if (one.role in FOOTERS) == is_footer] for is_footer in (False, True))
        blocks = [*self._in_order(body), *self._in_order(footers), *self._notes(slide)]
        return [heading, *blocks] if text_of(heading) else blocks

    def read(self, slides: list[tuple[int, Part]], has_marks: bool) -> Element:
        shapes = [self.shapes_of(slide) for _, slide in slides]
        self._repeats.update(key for on_slide in shapes for key in set(map(self._running_key, on_slide)))
        body = E.body()
        for (number, slide), on_slide in zip(slides, shapes, strict=True):
            blocks = self._slide(slide, on_slide, len(slides))
            if has_marks:
                body.append(E("page-mark", f"slide {number}"))
            # Without a title, a slide would read as a part of the one before it.
            elif len(body) and blocks and blocks[0].tag != "h1":
                body.append(E.hr())
            body.extend(blocks)
        self.equations.finish()
        return E.html(body)


def read_presentation(path: Path, save_picture: SavePicture, pages: list[int] | None, has_marks: bool) -> Element:
    """`pages` counts the visible slides. A mark has the slide's own number, for which hidden slides count too."""
    presentation = open_presentation(path)
    listed = enumerate(map(presentation.linked, find_all(presentation.root, "sldIdLst/sldId")), 1)
    slides = [(number, slide) for number, slide in listed if slide and slide.root.get("show") not in OFF]
    if pages:
        slides = [slides[page - 1] for page in pages if page <= len(slides)]
    return SlideReader(presentation, save_picture).read(slides, has_marks)
