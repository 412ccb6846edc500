"""Marks the items that have a number or a dash, and gives every item its depth."""

from dataclasses import dataclass

from build_paragraphs import make_item
from markers import ROMAN_DIGITS, read_marker
from model import Column, Marker, Page, Paragraph
from walk import paragraphs_of

# In ems: items whose markers lie closer together than this have the same depth.
SAME_INDENT = 0.6
# The next item of a list comes within this many numbered paragraphs.
REACH = 12
DEEPEST = 9


@dataclass
class _Level:
    marker: Marker
    # Measured in the direction of the text.
    start: float


def _follows(marker: Marker, before: Marker) -> bool:
    is_alike = marker.style == before.style and marker.text[-1] == before.text[-1]
    return is_alike and marker.style != "bullet" and marker.number == before.number + 1


def _settle_romans(markers: list[Marker]) -> None:
    """After "h", "i" is a letter, and elsewhere a numeral. The same goes for "v" and "x"."""
    for at, marker in enumerate(markers):
        letter = marker.text.strip("().")
        if letter.lower() not in ROMAN_DIGITS:
            continue
        starts_numerals = any(each.text.strip("().").lower() == "ii" for each in markers[at + 1 : at + 2])
        is_letter = any(_follows(marker, before) for before in markers[max(0, at - REACH) : at])
        if starts_numerals or not is_letter or (at and markers[at - 1].text.strip("().").lower() in ("iv", "ix")):
            marker.style = "lower-roman" if letter.islower() else "upper-roman"
            marker.number = ROMAN_DIGITS[letter.lower()]


def _mark_items(paragraphs: list[Paragraph]) -> None:
    """An initial, a date or a dash may look like a marker. It needs a neighbour in its list, a tag, or an indent."""
    candidates = ((at, each) for at, each in enumerate(paragraphs) if each.role == "body" and not each.is_continuation)
    found = [(place, read[0]) for place, paragraph in candidates if (read := read_marker(paragraph.lines[0]))]
    _settle_romans([marker for _, marker in found])
    for at, (place, marker) in enumerate(found):
        paragraph, before, after = paragraphs[place], found[max(0, at - REACH) : at], found[at + 1 : at + REACH]
        line = paragraph.lines[0]
        if marker.style == "bullet":
            is_in_list = any(other.text == marker.text and abs(its - place) <= 3 for its, other in before + after)
        else:
            is_in_list = any(_follows(marker, other) for _, other in before)
            is_in_list |= any(_follows(other, marker) for _, other in after)
        is_indented = line.text_start is not None and marker.text != "*"
        if is_in_list or is_indented or (line.tag and line.tag.kind == "LI"):
            make_item(paragraph)
            paragraph.marker = marker if paragraph.marker else None


def _start(paragraph: Paragraph) -> float:
    box = paragraph.lines[0].box
    return float(-box.x1 if paragraph.is_right_to_left else box.x0)


def _depth(levels: list[_Level], marker: Marker, start: float, slack: float) -> int:
    """How many of the open levels lie above the item."""
    for at in reversed(range(len(levels))):
        distance = abs(start - levels[at].start)
        is_nearest = at == len(levels) - 1 or distance <= abs(start - levels[at + 1].start)
        # Numbers may be aligned at their right end.
        if _follows(marker, levels[at].marker) and distance < 4 * slack and is_nearest:
            return at
    depth = sum(level.start < start - slack for level in levels)
    # Statutes nest (a), (1) and (i) without indenting them.
    is_first = marker.number == 1 and depth < len(levels) and abs(levels[-1].start - start) <= slack
    is_new_kind = all(
        (level.marker.style, level.marker.text[-1]) != (marker.style, marker.text[-1]) for level in levels
    )
    return len(levels) if is_first and is_new_kind and levels[-1].marker.style != "bullet" else depth


def _move_levels(levels: list[_Level], marker: Marker, start: float, shift: float) -> None:
    """In a new column or on a new page, an item that continues a level shows where the levels now lie."""
    if any(abs(level.start - start) < 2 for level in levels):
        return
    alike = [
        each
        for each in levels
        if _follows(marker, each.marker) or marker.text == each.marker.text and not marker.number
    ]
    shift = start - alike[-1].start if len(alike) == 1 else shift
    for level in levels:
        level.start += shift


def mark_lists(pages: list[Page]) -> None:
    flow = list(paragraphs_of(pages))
    _mark_items([paragraph for _, _, paragraph in flow])
    levels: list[_Level] = []
    last_column: Column | None = None
    last: Paragraph | None = None
    for _, column, paragraph in flow:
        start, slack = _start(paragraph), SAME_INDENT * paragraph.lines[0].size
        shift = (
            column.box[0] - last_column.box[0] if last_column and abs(column.box[0] - last_column.box[0]) > 100 else 0
        )
        if paragraph.is_continuation and last:
            paragraph.level = last.level
        elif marker := paragraph.marker:
            if column is not last_column:
                _move_levels(levels, marker, start, -shift if paragraph.is_right_to_left else shift)
            levels[min(_depth(levels, marker, start, slack), DEEPEST - 1) :] = [_Level(marker, start)]
            paragraph.level, last_column = len(levels), column
        elif paragraph.role in ("body", "code"):
            # A paragraph that starts under an item's text is a part of that item.
            edge = -paragraph.box[2] if paragraph.is_right_to_left else paragraph.box[0]
            under = [
                at
                for at, level in enumerate(levels, 1)
                if abs(level.start + level.marker.indent - edge) < slack < level.marker.indent
            ]
            del levels[max(under, default=0) :]
            paragraph.level = len(levels)
        elif paragraph.role == "heading":
            levels.clear()
        last = paragraph if paragraph.role != "caption" else last
