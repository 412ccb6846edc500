"""The lines of text on a page, with their styles and positions."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, NamedTuple

import pymupdf
from glyph_rows import UNSPACED_SCRIPTS
from glyphs import Box
from line_breaks import SOFT_HYPHEN
from page_text import clean, read_blocks
from pdf_file import copy_of
from raised_text import spell
from spans import OCR_FONT, Point, Span, TextLine, middle, part_of

# Tesseract treats each Chinese or Japanese character as a word.
SPACE_IN_UNSPACED = re.compile(f"(?<=[{UNSPACED_SCRIPTS}])\\s+(?=[{UNSPACED_SCRIPTS}])")
LINK = re.compile("https?:|ftp:|mailto:|tel:", re.IGNORECASE)
ROTATION_OF_DIRECTION = {(1, 0): 0, (0, -1): 90, (-1, 0): 180, (0, 1): 270}


@dataclass
class Run:
    text: str
    font: str = ""
    size: float = 11
    color: int = 0
    bold: bool = False
    italic: bool = False
    link: str | None = None
    # 1 for a superscript, -1 for a subscript. The size is that of the text which it belongs to.
    script: int = 0
    is_struck: bool = False
    # The label of the footnote that this run refers to.
    footnote: str | None = None
    is_page_number: bool = False
    # It is in a typewriter font, and the document's prose is not.
    is_code: bool = False
    # The names by which comments and links within the document refer to it.
    bookmarks: tuple[str, ...] = ()


def raw_text(runs: Iterable[Run]) -> str:
    return "".join(run.text for run in runs)


def plain_text(runs: list[Run]) -> str:
    """Spells superscripts and subscripts so that they are not read as part of the word or number before them."""
    if len(runs) == 1 and not runs[0].script and not runs[0].is_struck:
        return runs[0].text
    text = ""
    for is_struck, alike in groupby(runs, key=lambda run: run.is_struck):
        parts = groupby(alike, key=lambda run: run.script)
        words = "".join(spell(raw_text(part), script) for script, part in parts)
        text += words.replace(words.strip(), f"~~{words.strip()}~~", 1) if is_struck and words.strip() else words
    return text


class Tag(NamedTuple):
    """The element of a tagged PDF that a line belongs to."""

    # A standard name, such as "P", "H2" or "LI". Text that belongs to no element is an "Artifact".
    kind: str
    # The lines of one element share this number.
    element: int


@dataclass(slots=True)
class Line:
    runs: list[Run]
    box: pymupdf.Rect
    origin: tuple[float, float]
    direction: tuple[float, float]
    block: int
    is_hidden: bool
    tag: Tag | None = None
    # What the layout model calls the region around it, if the model ran.
    label: str = ""
    # Where it was joined from pieces that stand apart: their boxes, in the order of the text between its tabs.
    parts: tuple[Box, ...] = ()
    # Where its text starts, if a bullet or a number stands apart before it.
    text_start: float | None = None
    # Chinese or Japanese that is written from the top down.
    is_vertical: bool = False
    # These follow from the runs. `replace` makes a changed line, and works them out again.
    text: str = field(init=False)
    size: float = field(init=False)

    def __post_init__(self) -> None:
        runs = self.runs
        self.text = plain_text(runs)
        self.size = runs[0].size if len(runs) == 1 else max(runs, key=lambda run: len(run.text.strip())).size


def _box_at(point: Point, boxes: Sequence[Box]) -> int | None:
    x, y = point
    return next((at for at, (x0, y0, x1, y1) in enumerate(boxes) if x0 <= x < x1 and y0 <= y < y1), None)


def _split(span: Span, boxes: Sequence[Box]) -> list[tuple[int | None, Span]]:
    """The parts of a span, each with the index of the box that it lies in."""
    left, top, right, bottom = span["bbox"]
    touches_box = boxes and any(x0 <= right and left <= x1 and y0 <= bottom and top <= y1 for x0, y0, x1, y1 in boxes)
    if not touches_box or not span["text"]:
        return [(None, span)]
    parts = groupby(span["chars"], key=lambda character: _box_at(middle(character["bbox"]), boxes))
    return [(at, part_of(span, list(characters))) for at, characters in parts]


def _run(span: Span, link: str | None, is_struck: bool) -> Run:
    return Run(
        text=clean(span["text"]),
        font=span["font"],
        size=span.get("full_size", span["size"]),
        color=span["color"],
        bold=bool(span["flags"] & pymupdf.TEXT_FONT_BOLD),
        italic=bool(span["flags"] & pymupdf.TEXT_FONT_ITALIC),
        link=link,
        script=span.get("script", 0),
        is_struck=is_struck,
    )


def _as_one_run(runs: list[Run]) -> Run:
    """OCR gives each word its own size, which does not reflect the printed font."""
    size = sorted(run.size for run in runs)[len(runs) // 2]
    return Run(SPACE_IN_UNSPACED.sub("", raw_text(runs)), size=size)


def _starts_with_drop_capital(line: TextLine) -> bool:
    """It reaches down beside the next lines, which would make its line seem to lie among them."""
    first, last = line["spans"][0], line["spans"][-1]
    is_lower = first["origin"][1] - last["origin"][1] > last["size"] / 2
    return len(first["text"].strip()) == 1 and first["size"] > 1.9 * last["size"] and is_lower and line["dir"] == (1, 0)


def _line(line: TextLine, block: int, links: list[dict[str, Any]], strikes: Sequence[Box]) -> Line | None:
    boxes: list[Box] = [tuple(link["from"]) for link in links]
    runs = [
        run
        for span in line["spans"]
        for at, part in _split(span, boxes)
        for strike, piece in _split(part, strikes)
        if (run := _run(piece, None if at is None else links[at]["uri"], strike is not None)).text
    ]
    if not any(run.text.strip() for run in runs):
        return None
    # A soft hyphen matters only at the end of a line.
    runs[:-1] = [replace(run, text=run.text[:-1]) if run.text[-1] == SOFT_HYPHEN else run for run in runs[:-1]]
    first = min(line["spans"], key=lambda span: "script" in span)
    runs = [_as_one_run(runs)] if first["font"] == OCR_FONT else runs
    direction = (1, 0) if line["wmode"] else line["dir"]
    box, origin = pymupdf.Rect(line["bbox"]), first["origin"]
    if _starts_with_drop_capital(line):
        text = line["spans"][-1]
        box.y0, box.y1, origin = text["bbox"][1], text["bbox"][3], (origin[0], text["origin"][1])
        runs[0].size = text["size"]
    return Line(runs, box, origin, direction, block, first["alpha"] == 0, is_vertical=bool(line["wmode"]))


def _links_on(page: pymupdf.Page) -> list[dict[str, Any]]:
    return [link for link in page.get_links() if LINK.match(link.get("uri") or "")]


def read_lines(
    page: pymupdf.Page, strikes: Sequence[Box] = (), more_links: Sequence[dict[str, Any]] = ()
) -> list[Line]:
    """In the order in which the page draws them."""
    links = [*_links_on(page), *more_links]
    blocks = read_blocks(page, with_characters=bool(links or strikes))
    return [
        line for block in blocks for each in block["lines"] if (line := _line(each, block["number"], links, strikes))
    ]


def turn_upright(page: pymupdf.Page) -> tuple[pymupdf.Page, list[Line]]:
    """Redraws the page without rotation, with most of its text horizontal. Returns it with its lines."""
    lines = read_lines(page)
    characters: Counter[int] = Counter()
    for line in lines:
        across, down = line.direction
        characters[ROTATION_OF_DIRECTION.get((round(across), round(down)), 0)] += len(line.text)
    rotation = characters.most_common(1)[0][0] if characters else page.rotation
    if rotation != page.rotation:
        page.set_rotation(rotation)
    if rotation == 0:
        return page, lines
    turned = without_rotation(page)
    return turned, read_lines(turned)


def without_rotation(page: pymupdf.Page) -> pymupdf.Page:
    """A page that looks the same, and whose coordinates are those that the reader sees."""
    if page.rotation == 0:
        return page
    rotation, shown = page.rotation, page.rect
    copy = copy_of(page)
    copy[0].set_rotation(0)
    turned = pymupdf.open().new_page(width=shown.width, height=shown.height)
    if copy[0].get_contents():
        turned.show_pdf_page(turned.rect, copy, rotate=-rotation)
    return turned
