"""The lines of text on a page, with their styles and places."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pymupdf
from pdf_file import copy_of

FLAGS = pymupdf.TEXT_PRESERVE_WHITESPACE | pymupdf.TEXT_MEDIABOX_CLIP
PRESENTATION_FORMS = re.compile("[\u2f00-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]+")
NOT_TEXT = re.compile("[\x00-\x08\x0a-\x1f\ud800-\udfff\ufffe\uffff]")
UNSPACED_SCRIPTS = "\u0e00-\u0e7f\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
# Tesseract takes each Chinese or Japanese character for a word.
SPACE_IN_UNSPACED = re.compile(f"(?<=[{UNSPACED_SCRIPTS}])\\s+(?=[{UNSPACED_SCRIPTS}])")
OCR_FONT = "GlyphLessFont"
# Word draws bullets from the Symbol and Wingdings fonts, whose codes mean nothing elsewhere.
SYMBOL_BULLETS = re.compile("[\uf0b7\uf0a7\uf0d8\uf076\uf0fc]")
RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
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


@dataclass(frozen=True)
class Line:
    runs: list[Run]
    box: pymupdf.Rect
    origin: tuple[float, float]
    direction: tuple[float, float]
    block: int
    is_hidden: bool

    @cached_property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    @cached_property
    def size(self) -> float:
        return max(self.runs, key=lambda run: len(run.text.strip())).size


def clean(text: str) -> str:
    """Letters as they are typed, not as they are shaped, and nothing that XML forbids."""
    typed = PRESENTATION_FORMS.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return SYMBOL_BULLETS.sub("•", NOT_TEXT.sub("", typed))


def is_right_to_left(text: str) -> bool:
    if text.isascii():
        return False
    classes = Counter(map(unicodedata.bidirectional, text[:200]))
    return classes["R"] + classes["AL"] > classes["L"]


def _run(span: dict[str, Any], largest: float, links: list[dict[str, Any]]) -> Run:
    left, top, right, bottom = span["bbox"]
    middle = ((left + right) / 2, (top + bottom) / 2)
    # A footnote's mark must not read as one more digit of the figure before it.
    is_mark = span["flags"] & pymupdf.TEXT_FONT_SUPERSCRIPT and span["size"] < 0.85 * largest
    return Run(
        text=clean(span["text"]).translate(RAISED_DIGITS if is_mark else {}),
        font=span["font"],
        size=largest if is_mark and span["text"].strip().isdigit() else span["size"],
        color=span["color"],
        bold=bool(span["flags"] & pymupdf.TEXT_FONT_BOLD),
        italic=bool(span["flags"] & pymupdf.TEXT_FONT_ITALIC),
        link=next((link["uri"] for link in links if middle in link["from"]), None),
    )


def _as_one_run(runs: list[Run]) -> Run:
    """Recognised words each have a size of their own, which says nothing of the print."""
    size = sorted(run.size for run in runs)[len(runs) // 2]
    return Run(SPACE_IN_UNSPACED.sub("", "".join(run.text for run in runs)), size=size)


def read_lines(page: pymupdf.Page) -> list[Line]:
    """In the order in which the page draws them."""
    links = [link for link in page.get_links() if re.match("https?:|mailto:", link.get("uri") or "")]
    lines = []
    for block in page.get_text("dict", flags=FLAGS)["blocks"]:
        for line in block["lines"]:
            largest = max((span["size"] for span in line["spans"]), default=0)
            runs = [_run(span, largest, links) for span in line["spans"]]
            if not any(run.text.strip() for run in runs):
                continue
            first = line["spans"][0]
            runs = [_as_one_run(runs)] if first["font"] == OCR_FONT else runs
            box = pymupdf.Rect(line["bbox"])
            direction = (1, 0) if line["wmode"] else line["dir"]
            lines.append(Line(runs, box, first["origin"], direction, block["number"], first["alpha"] == 0))
    return lines


def turn_upright(page: pymupdf.Page) -> tuple[pymupdf.Page, list[Line]]:
    """Redraws the page without a rotation and so that most of its text is level. Gives it with its lines."""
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
