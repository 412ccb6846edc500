"""Corrects MuPDF's lines for the text that Tesseract lays over a scan."""

from bidi_order import is_right_to_left
from glyph_rows import UNSPACED
from grouping import group_while
from spans import TextLine, bounds

# In line heights.
MAX_GAP = 1.5


def _text(line: TextLine) -> str:
    return "".join(span["text"] for span in line["spans"]).strip()


def _in_typing_order(line: TextLine) -> TextLine:
    """Tesseract mirrors right-to-left words, and MuPDF then reads them backwards."""
    if is_right_to_left(_text(line)):
        line["dir"] = (-line["dir"][0], -line["dir"][1])
        line["spans"].reverse()
        for span in line["spans"]:
            span["text"] = span["text"][::-1]
            if "chars" in span:
                span["chars"].reverse()
    return line


def _continues(parts: list[TextLine], line: TextLine) -> bool:
    """The boxes of Chinese and Japanese words overlap, which MuPDF takes for the start of a new line."""
    _, top, right, bottom = bounds([part["bbox"] for part in parts])
    left, next_top, _, next_bottom = line["bbox"]
    is_near = top < (next_top + next_bottom) / 2 < bottom and left - right < MAX_GAP * (bottom - top)
    is_unspaced = UNSPACED.match(_text(parts[-1])[-1:]) or UNSPACED.match(_text(line))
    return bool(is_unspaced) and is_near and line["dir"][0] > 0.9


def _joined(parts: list[TextLine]) -> TextLine:
    line = parts[0]
    line["bbox"] = bounds([part["bbox"] for part in parts])
    line["spans"] = [span for part in parts for span in part["spans"]]
    return line


def as_recognised(lines: list[TextLine]) -> list[TextLine]:
    return [_joined(parts) for parts in group_while([_in_typing_order(line) for line in lines], _continues)]
