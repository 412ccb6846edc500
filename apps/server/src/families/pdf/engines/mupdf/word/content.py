"""What a Word document holds, between the layout of its pages and its XML. Lengths are in points."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from glyphs import Box
from model import Figure, Marker, Shape

PAGE_BREAK, COLUMN_BREAK = "\f", "\v"
Alignment = Literal["left", "center", "right", "both"]
Placement = Literal["inline", "beside", "behind", "front"]


class Look(NamedTuple):
    font: str = "Arial"
    size: float = 11
    # The letters' width, in per cent.
    scale: int = 100
    bold: bool = False
    italic: bool = False
    color: int = 0
    is_underlined: bool = False
    is_struck: bool = False
    fill: int | None = None
    script: int = 0


class Tab(NamedTuple):
    position: float
    alignment: Alignment = "left"
    leader: str = "none"


class Border(NamedTuple):
    color: int
    width: float
    # The distance from the text.
    space: float = 0


@dataclass(slots=True)
class Text:
    # It may hold tabs and breaks.
    text: str
    look: Look
    link: str | None = None
    is_page_number: bool = False
    # The label and the paragraphs of the footnote that this text refers to.
    label: str | None = None
    footnote: "list[WordParagraph] | None" = None
    bookmarks: tuple[str, ...] = ()


@dataclass(slots=True)
class Picture:
    figure: Figure
    placement: Placement
    scale: float = 1
    # They are grouped with the picture, and move with it.
    labels: "list[TextBox]" = field(default_factory=list)


@dataclass(slots=True)
class TextBox:
    box: Box
    content: "list[Item]"
    # Clockwise, in degrees.
    angle: float = 0
    is_vertical: bool = False


Drawing = Picture | Shape | TextBox


@dataclass(slots=True)
class WordParagraph:
    """In a right-to-left paragraph, "left" and `start` are on the right, as they are in Word."""

    content: list[Text | Drawing] = field(default_factory=list)
    style: str = "Normal"
    alignment: Alignment = "left"
    start: float = 0
    end: float = 0
    first_line: float = 0
    before: float = 0
    after: float = 0
    # The defaults make a paragraph that takes almost no room, for where Word needs one and the PDF has none.
    pitch: float = 1
    is_pitch_exact: bool = True
    line_count: int = 1
    # Further lines that a font of unknown widths may need.
    spare_lines: int = 0
    tabs: tuple[Tab, ...] = ()
    marker: tuple[Marker, int] | None = None
    is_right_to_left: bool = False
    is_continuation: bool = False
    starts_page: bool = False
    borders: dict[str, Border] = field(default_factory=dict)
    fill: int | None = None
    # It shares the box of the paragraph before it.
    is_box_inside: bool = False
    # The XML of the section that ends with this paragraph.
    section: str = ""

    @property
    def texts(self) -> list[Text]:
        return [each for each in self.content if isinstance(each, Text)]

    @property
    def height(self) -> float:
        edges = sum(edge.width + edge.space for side, edge in self.borders.items() if side in ("top", "bottom"))
        return self.before + self.pitch * self.line_count + (0 if self.is_box_inside else edges) + self.after


@dataclass(slots=True)
class WordCell:
    content: "list[Item]"
    column_span: int
    # Word has a cell in each row that a merged cell covers.
    merge: Literal["restart", "continue"] | None
    fill: int | None
    borders: dict[str, Border]
    is_centred: bool = False
    # Word's name for the direction of turned text.
    direction: str | None = None


@dataclass(slots=True)
class WordRow:
    cells: list[WordCell]
    # The height includes that of the rule above the row.
    height: float
    rule: float
    is_header: bool


@dataclass(slots=True)
class WordTable:
    rows: list[WordRow]
    widths: list[float]
    start: float
    padding: float
    is_right_to_left: bool

    @property
    def height(self) -> float:
        return sum(row.height for row in self.rows)


Item = WordParagraph | WordTable


def paragraphs_in(items: Iterable[Item]) -> Iterator[WordParagraph]:
    """Includes the paragraphs in tables, but not those in footnotes and text boxes."""
    for item in items:
        if isinstance(item, WordParagraph):
            yield item
        else:
            yield from paragraphs_in(each for row in item.rows for cell in row.cells for each in cell.content)


def footnotes_in(items: Iterable[Item]) -> list[WordParagraph]:
    return [note for each in paragraphs_in(items) for text in each.texts for note in text.footnote or []]


def height_of(items: Iterable[Item]) -> float:
    return sum(item.height for item in items)


def edge_paragraph(items: list[Item], at: Literal[0, -1]) -> WordParagraph:
    """The first or last paragraph. One is added where the items start or end with a table."""
    if items and isinstance(edge := items[at], WordParagraph):
        return edge
    added = WordParagraph(style="Spacer")
    items.insert(len(items) if at else 0, added)
    return added
