"""The printed rows of a paragraph, and the places in its text where they start."""

import re
from dataclasses import dataclass, replace
from statistics import median_low

from font_names import family_of
from geometry import box_of
from glyphs import Box
from line_breaks import SOFT_HYPHEN
from model import Paragraph
from spans import bounds
from text_lines import Line, raw_text

from word.content import Look, Text
from word.fonts import FAMILIES, MONO, SERIF, width_of

HYPHENS = ("-", "‐", SOFT_HYPHEN)


@dataclass
class Part:
    """Text that is apart from the rest of its row."""

    box: Box
    # Where it starts in the paragraph's text.
    offset: int


@dataclass
class Row:
    parts: list[Part]
    baseline: float

    @property
    def box(self) -> Box:
        return bounds([part.box for part in self.parts])


def _offsets(text: str, pieces: list[str]) -> list[int]:
    """Counts from the end, because the first line may include a marker that the text lacks."""
    if len(pieces) == 1:
        return [0]
    places = [at for at, character in enumerate(text) if not character.isspace()]
    left, offsets = len(places), []
    for piece in reversed(pieces):
        printed = "".join(piece.split())
        is_hyphen_removed = printed.endswith(HYPHENS) and left > 0 and text[places[left - 1]] not in HYPHENS
        left = max(left - len(printed) + is_hyphen_removed, 0)
        offsets.append(places[left] if left < len(places) else len(text))
    return [0, *offsets[-2::-1]]


def _ink(text: str, box: Box, line: Line, is_right_to_left: bool) -> Box:
    """The box of some text without the spaces at its ends."""
    if not (text[:1].isspace() or text[-1:].isspace()):
        return box
    (left, top, right, bottom), size, family = box, line.size, family_of(line.runs[0].font)
    is_monospaced = abs(right - left - 0.6 * size * len(text)) < 0.005 * size * len(text)
    space = width_of(" ", Look(MONO if is_monospaced else family if family in FAMILIES else SERIF, size))
    first, last = (space * (len(text) - len(rest)) for rest in (text.lstrip(), text.rstrip()))
    first, last = (last, first) if is_right_to_left else (first, last)
    return (left + first, top, right - last, bottom) if first + last < right - left else box


def _pieces(line: Line) -> list[tuple[str, Box]]:
    text = raw_text(line.runs)
    texts = text.split("\t")
    return list(zip(texts, line.parts, strict=True)) if len(texts) == len(line.parts) else [(text, box_of(line))]


def rows_of(paragraph: Paragraph) -> list[Row]:
    rows: list[Row] = []
    pieces = [(line, *piece) for line in paragraph.lines for piece in _pieces(line)]
    offsets = _offsets(raw_text(paragraph.runs), [text for _, text, _ in pieces])
    for (line, text, box), offset in zip(pieces, offsets, strict=False):
        part = Part(_ink(text, box, line, paragraph.is_right_to_left), offset)
        if rows and abs(line.origin[1] - rows[-1].baseline) < 0.6 * line.size:
            rows[-1].parts.append(part)
        else:
            rows.append(Row([part], line.origin[1]))
    return rows or [Row([Part(paragraph.box, 0)], paragraph.box[3])]


def pitch_of(rows: list[Row]) -> float | None:
    """The distance from one baseline to the next."""
    steps = [below.baseline - above.baseline for above, below in zip(rows, rows[1:], strict=False)]
    if not steps or min(steps) <= 0:
        return None
    return min(sum(steps) / len(steps), 1.2 * median_low(steps))


def cut(texts: list[Text], offsets: set[int]) -> list[tuple[int, Text]]:
    """Splits texts at the offsets, and gives each piece with its own."""
    pieces, at = [], 0
    for text in texts:
        end = at + len(text.text)
        edges = [at, *sorted(offset for offset in offsets if at < offset < end), end]
        for start, stop in zip(edges, edges[1:], strict=False):
            pieces.append((start, replace(text, text=text.text[start - at : stop - at])))
        at = end
    return pieces


def with_edits(texts: list[Text], edits: dict[int, tuple[int, str]]) -> list[Text]:
    """Each edit replaces the text from its key up to its offset."""
    if not edits:
        return texts
    edited, removed_until = [], 0
    for at, piece in cut(texts, {*edits, *(end for end, _ in edits.values())}):
        if at in edits:
            removed_until, inserted = edits[at]
            edited.append(Text(inserted, piece.look._replace(is_underlined=False, is_struck=False, script=0)))
        if at >= removed_until:
            edited.append(piece)
    return edited


def first_word(text: str, offset: int) -> str:
    word = re.compile(r"[\u2e80-\ud7ff\uff00-\uffef\u0e00-\u0eff]{1,4}|\S*").match(text, offset)
    return word[0] if word else ""
