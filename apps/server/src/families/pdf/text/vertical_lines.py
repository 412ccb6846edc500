"""Joins Chinese and Japanese text that is written from the top down, where a PDF places each character alone."""

from glyphs import Box
from grouping import group_while
from line_breaks import CHINESE_OR_JAPANESE
from spans import TextBlock, TextLine, bounds

MIN_CHARACTERS = 20
# In ems.
LONGEST_STEP, WIDEST_PITCH = 2.2, 1.95
# A paragraph wraps at a height that at least this many lines reach.
MIN_FULL_LINES = 3


def _text(line: TextLine) -> str:
    return "".join(span["text"] for span in line["spans"]).strip()


def _is_below(above: TextLine, line: TextLine) -> bool:
    size, one, other = above["spans"][0]["size"], above["bbox"], line["bbox"]
    is_in_line = abs(one[0] + one[2] - other[0] - other[2]) < 1.2 * size and other[2] - other[0] < 1.5 * size
    return is_in_line and one[1] - size / 2 < other[1] < one[3] + (LONGEST_STEP - 1) * size


def _joined(pieces: list[TextLine]) -> TextLine:
    if len(pieces) == 1:
        return pieces[0]
    spans = [span for piece in pieces for span in piece["spans"]]
    return {"spans": spans, "bbox": bounds([piece["bbox"] for piece in pieces]), "dir": (0, 1), "wmode": 1}


def _wraps(last: TextLine, line: TextLine, boxes: list[Box]) -> bool:
    size, (left, top, _, bottom) = last["spans"][0]["size"], last["bbox"]
    ends = [box[3] for box in boxes if box[1] < bottom and top < box[3]]
    is_full = bottom > max(ends, default=0) - 1.5 * size and sum(end > bottom - size for end in ends) >= MIN_FULL_LINES
    is_next = 0 < left - line["bbox"][0] < WIDEST_PITCH * size and line["bbox"][1] < bottom
    return bool(last["wmode"] and line["wmode"]) and is_full and is_next and not _text(last).endswith("。")


def vertical_blocks(lines: list[TextLine]) -> list[TextBlock] | None:
    """One block for each paragraph. None if the page is not written like that."""
    alone = [line for line in lines if len(text := _text(line)) == 1 and CHINESE_OR_JAPANESE.match(text)]
    if len(alone) < max(MIN_CHARACTERS, len(lines) / 2):
        return None
    columns = group_while(lines, lambda column, line: _is_below(column[-1], line))
    if 3 * len(columns) > len(lines):
        return None
    joined = [*map(_joined, columns)]
    boxes = [line["bbox"] for line in joined if line["wmode"]]
    paragraphs = group_while(joined, lambda group, line: _wraps(group[-1], line, boxes))
    return [
        {"number": number, "type": 0, "bbox": bounds([line["bbox"] for line in each]), "lines": each}
        for number, each in enumerate(paragraphs)
    ]
