"""Judges by its look whether a paragraph is a heading."""

import re
from typing import NamedTuple

from body_style import BodyStyle
from model import Block, Paragraph
from text_lines import raw_text
from wrapped_lines import LEADER, is_bold

# Fractions of the body's size. OCR measures sizes less exactly.
SMALLEST, LARGER, LARGER_IN_SCAN, MUCH_LARGER = 0.88, 1.12, 1.2, 1.3
# In characters.
SHORT, LONGEST_AT_BODY_SIZE = 60, 120
SECTION_NUMBER = re.compile(r"(\d{1,2}(?:\.\d{1,2})*)\.?\s+(?=[^\W\d])|[A-Z]((?:\.\d{1,2})+)\.?\s")
ENDS_LIKE_PROSE = re.compile(r"[.,;。][\"”’)]?$")
# A label with its value, such as "Date: 4 March".
FIELD = re.compile(r": [^:]*\d[^:]*$|:$")


class Style(NamedTuple):
    """Of two styles, the one that sorts first is the higher heading."""

    negative_size: float
    # How many parts its number has: 2 for "3.1".
    depth: int
    is_light: bool
    is_mixed_case: bool
    is_italic: bool


def letters_of(text: str) -> str:
    return "".join(filter(str.isalpha, text)).casefold()


def size_of(paragraph: Paragraph) -> float:
    return max(paragraph.lines, key=lambda line: len(line.text)).size


def style_of(paragraph: Paragraph) -> Style:
    text = raw_text(paragraph.runs)
    number = SECTION_NUMBER.match(text)
    return Style(
        negative_size=-round(size_of(paragraph)),
        depth=(number[1] or number[2]).count(".") + 1 if number else 1,
        is_light=not all(map(is_bold, paragraph.lines)),
        is_mixed_case=not (text.isupper() and sum(map(str.isalpha, text)) > 3),
        is_italic=all(run.italic for run in paragraph.runs if any(map(str.isalpha, run.text))),
    )


def _step(above: Paragraph, below: Paragraph) -> float:
    """In ems."""
    return (below.lines[0].origin[1] - above.lines[-1].origin[1]) / (size_of(below) or 1)


def has_space_above(paragraph: Paragraph, before: Block | None) -> bool:
    if not isinstance(before, Paragraph) or before.role == "heading" or not 0 < _step(before, paragraph) < 1.35:
        return True
    return style_of(before) != style_of(paragraph)


def _introduces(paragraph: Paragraph, after: Block | None) -> bool:
    """The name at the top of an address does not, nor does one of several bold lines."""
    if not isinstance(after, Paragraph) or after.role != "body":
        return after is not None
    text = raw_text(after.runs)
    is_address = len(text) < 45 and 0 < _step(paragraph, after) < 1.5 and not ENDS_LIKE_PROSE.search(text)
    return style_of(after) != style_of(paragraph) and not is_address


def may_be_heading(paragraph: Paragraph) -> bool:
    """Entries in a table of contents, and rows with several parts, are no headings."""
    text, tag = raw_text(paragraph.runs), paragraph.lines[0].tag
    # A tab may only part a heading from its number.
    has_parts = "\t" in text and len(text.rsplit("\t", 1)[0]) > 12
    is_excluded = tag and tag.kind in ("TOCI", "TD", "TH", "Subtitle")
    return len(letters_of(text)) > 1 and not (has_parts or is_excluded or LEADER.search(text[-20:]))


def _stands_out(paragraph: Paragraph, after: Block | None, body: BodyStyle) -> bool:
    """For text of about the body's size."""
    style, line, text = style_of(paragraph), paragraph.lines[0], raw_text(paragraph.runs)
    is_capitals, is_numbered = not style.is_mixed_case, SECTION_NUMBER.match(text)
    is_coloured = all(run.color != body.color and not run.link for run in paragraph.runs)
    if (not style.is_light and not body.is_bold) or (is_coloured and size_of(paragraph) > body.size + 0.4):
        return True
    is_labelled = line.label in ("title", "section-header")
    if (is_numbered or is_labelled) and (is_capitals or style.is_italic):
        return True
    is_before_prose = (
        isinstance(after, Paragraph) and len(after.lines) > 1 and not SECTION_NUMBER.match(after.lines[0].text)
    )
    return is_before_prose and len(text) < SHORT and (is_capitals or style.depth > 1)


def looks_like_heading(paragraph: Paragraph, before: Block | None, after: Block | None, body: BodyStyle) -> bool:
    text, share = raw_text(paragraph.runs), size_of(paragraph) / body.size
    is_prose = ENDS_LIKE_PROSE.search(text)
    if share > (LARGER_IN_SCAN if paragraph.lines[0].is_hidden else LARGER):
        return not (is_prose and (len(text) > SHORT or share < MUCH_LARGER)) and may_be_heading(paragraph)
    if share < SMALLEST or len(text) > LONGEST_AT_BODY_SIZE or text[0].islower() or FIELD.search(text):
        return False
    if is_prose and not (SECTION_NUMBER.match(text) and len(text) < SHORT and is_bold(paragraph.lines[0])):
        return False
    stands_alone = has_space_above(paragraph, before) and _introduces(paragraph, after)
    return _stands_out(paragraph, after, body) and stands_alone and may_be_heading(paragraph)
