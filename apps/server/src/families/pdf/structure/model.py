"""The structure of a PDF. It is read once, and each target is a writer of it.

Boxes are in points, on the upright page, from its top left corner.
"""

from dataclasses import dataclass, field
from typing import Literal

from glyphs import Box
from text_lines import Line, Run

Role = Literal["body", "heading", "item", "caption", "code"]


@dataclass
class Marker:
    """The bullet or number of a list item."""

    # As printed: "•", "2." or "(b)".
    text: str
    style: Literal["bullet", "decimal", "lower-alpha", "upper-alpha", "lower-roman", "upper-roman"]
    box: Box
    number: int = 0
    # From the start of the marker to the start of the item's text.
    indent: float = 0


@dataclass(slots=True)
class Paragraph:
    # The lines' text joined, without the marker and without hyphens that only broke a word. Code keeps its line breaks.
    runs: list[Run]
    # As printed, with the marker. Writers take indents, alignment and line spacing from them.
    lines: list[Line]
    box: Box
    role: Role = "body"
    # The level of a heading or the depth of a list item, from 1. A further paragraph of an item has its depth too.
    level: int = 0
    marker: Marker | None = None
    is_right_to_left: bool = False
    # It is the rest of the last paragraph of the previous column or page. Figures, tables and captions may lie between.
    is_continuation: bool = False


@dataclass(slots=True)
class Cell:
    row: int
    column: int
    box: Box
    paragraphs: list[Paragraph]
    row_span: int = 1
    column_span: int = 1
    fill: int | None = None
    # Whether a line is drawn at the top, the right, the bottom and the left.
    borders: tuple[bool, bool, bool, bool] = (False, False, False, False)


@dataclass
class Table:
    box: Box
    # Row by row, in reading order. Empty cells are included, so each position of the grid belongs to one cell.
    cells: list[Cell]
    # From left to right and from top to bottom, with both outer edges.
    column_edges: list[float]
    row_edges: list[float]
    header_rows: int = 0
    # Column 0 is then the rightmost one.
    is_right_to_left: bool = False
    # It is the rest of the last table of the previous column or page. Its header rows, if any, are repeats.
    is_continuation: bool = False
    # The look of most of its borders. It is read with the page's shapes.
    rule_color: int = 0
    rule_width: float = 0.5
    # The tables that continue it. Only `flow_of` sets this.
    rest: list["Table"] = field(default_factory=list)


@dataclass
class Figure:
    box: Box
    # A file in the job's folder, so that a long document's pictures are not all in memory. None if none was asked for.
    path: str | None
    description: str = ""
    # Text that is part of the figure, such as the labels of a chart.
    paragraphs: list[Paragraph] = field(default_factory=list)
    # Text of the flow is printed over it. The picture does not show that text.
    is_behind_text: bool = False
    # The lines of `paragraphs` that were left out of the picture for the writer to set as text.
    labels: list[Line] = field(default_factory=list)


# Steps of "moveTo", "lnTo", "cubicBezTo" or "close", with their points.
Path = tuple[tuple[str, tuple[tuple[float, float], ...]], ...]


@dataclass(slots=True)
class Shape:
    """A rule, a box or an ornament that belongs to no table or figure."""

    box: Box
    fill: int | None
    stroke: int | None = None
    stroke_width: float = 0
    opacity: float = 1
    # Without a path, the shape is its box.
    path: Path = ()


Block = Paragraph | Table | Figure


@dataclass
class Column:
    box: Box
    blocks: list[Block]
    # It is a box, such as a pull quote, and the paragraph before it goes on in the next column.
    interrupts: bool = False


@dataclass
class Section:
    """A band across the page, with its columns in reading order."""

    columns: list[Column]


@dataclass
class Footnote:
    """The run that refers to it has the same label in `Run.footnote`, on the same page."""

    label: str
    paragraphs: list[Paragraph]


@dataclass
class Page:
    # In the PDF, from 1.
    number: int
    width: float
    height: float
    sections: list[Section]
    footnotes: list[Footnote] = field(default_factory=list)
    # Running text and logos. The page number in them has `Run.is_page_number`.
    header: list[Block] = field(default_factory=list)
    footer: list[Block] = field(default_factory=list)
    # Text outside the flow: watermarks, line numbers and notes along the margin.
    margin_notes: list[Paragraph] = field(default_factory=list)
    # What people have noted on the page.
    comments: list[str] = field(default_factory=list)
    # The text comes from OCR, so its fonts are unknown.
    is_recognised: bool = False
    # What lies behind the text, if it was asked for: shapes from back to front, then pictures of all the rest.
    shapes: list[Shape] = field(default_factory=list)
    backdrops: list[Figure] = field(default_factory=list)


@dataclass
class Document:
    pages: list[Page]
    title: str = ""
    # A BCP 47 tag, if the PDF states one.
    language: str = ""
