"""Decides which lines were wrapped, and so belong to one paragraph."""

import re
from itertools import pairwise
from statistics import median

from bidi_order import is_right_to_left
from glyph_rows import UNSPACED
from line_breaks import AUTOMATIC_HYPHENS
from markers import CHECKED, DASH, NUMBERED, has_bullet
from text_lines import Line

SENTENCE_END = re.compile(r"[.!?:。！？؟][\"”’»)]?[⁰¹²³⁴-⁹*†‡]*\s*$")
CLAUSE_NUMBER = re.compile(r"\s*(?:\d{1,2}(?:\.\d{1,2})+\.?|\[\d{1,3}\])\s+\S")
# The end of a line in a table of contents.
LEADER = re.compile(r"(?:\. ?){4}\s*\w{1,5}\s*$")
# A line that ends in "of" or "and" is not finished.
OPEN_END = re.compile(r" [a-z]{1,3} ?$")
BROKEN = re.compile(r"\w[-/] ?$")
# Some authors align their text with spaces.
TYPED_GAP = re.compile(r": {4,}\S")
NEIGHBOURS = 6
SHORTEST_WRAPPED = 25
# In points. A heading of this size wraps after few words.
LARGE_TYPE = 15
# Lengths are in ems.
NARROWEST_COLUMN, WIDE_COLUMN, VERY_WIDE_COLUMN = 11, 19, 36
SINGLE_SPACING, WIDEST_LINE_STEP = 1.3, 2.6
SMALLEST_INDENT, DEEPEST_INDENT = 0.7, 4


def ends_sentence(text: str) -> bool:
    return bool(SENTENCE_END.search(text[-12:]))


def sentence_continues(before: str, after: str) -> bool:
    return not ends_sentence(before) and after.lstrip()[:1].islower()


def is_bold(line: Line) -> bool:
    if len(line.runs) == 1:
        return line.runs[0].bold
    weights = [run.bold for run in line.runs if not run.script and any(map(str.isalpha, run.text))]
    return bool(weights) and all(weights)


def is_code(line: Line) -> bool:
    return line.runs[0].is_code and all(run.is_code or not run.text.strip() for run in line.runs)


def has_no_room(line: Line, following: Line, left: float, right: float) -> bool:
    """Whether the next line's first word would not have fitted on this one, between `left` and `right`."""
    room = right - line.box.x1
    if is_right_to_left(line.text):
        # Such text is sometimes aligned to the left.
        room = max(line.box.x0 - left, room - DEEPEST_INDENT * line.size)
    text = following.text.strip()
    letters = 1 if UNSPACED.match(text) else len(text.split(None, 1)[0])
    word = (following.box.x1 - following.box.x0) * letters / len(text)
    return bool(room < 1.2 * word + 1.5 * line.size)


def _width(line: Line) -> float:
    return float(line.box.x1 - line.box.x0)


def _is_full(line: Line, following: Line, near: list[Line]) -> bool:
    box, width = line.box, _width(line)
    if width > VERY_WIDE_COLUMN * line.size and sentence_continues(line.text, following.text):
        return True
    widest = 1.8 * max(width, _width(following))
    column = [each.box for each in near if each.box.x0 < box.x1 and each.box.x1 > box.x0 and not each.parts]
    column = [each for each in column if each.x1 - each.x0 < widest] or [box]
    if not has_no_room(line, following, min([each.x0 for each in column]), max([each.x1 for each in column])):
        return False
    if width > WIDE_COLUMN * line.size or BROKEN.search(line.text[-4:]):
        return True
    if sentence_continues(line.text, following.text) or OPEN_END.search(line.text[-8:]):
        return width > NARROWEST_COLUMN * line.size or len(line.text.split(None, 2)) > 2
    # The longest line of an address has no room either, but few lines beside it are as long.
    is_in_prose = sum(each.x1 - each.x0 > 0.8 * width for each in column) > 3 or UNSPACED.match(following.text)
    return width > NARROWEST_COLUMN * line.size and bool(is_in_prose or line.size > LARGE_TYPE)


def _is_verse(lines: list[Line]) -> bool:
    """Ragged lines that nearly all end a sentence were broken by their author."""
    if len(lines) < 3 or sum(ends_sentence(line.text) for line in lines) <= 0.7 * len(lines):
        return False
    widths = [line.box.x1 - line.box.x0 for line in lines]
    return bool(median(widths) < 0.9 * max(widths))


def _hangs(line: Line) -> bool:
    return any(each.match(line.text) for each in (NUMBERED, CLAUSE_NUMBER, DASH)) or has_bullet(line)


def _starts_item(group: list[Line], line: Line) -> bool:
    if has_bullet(line) or CHECKED.match(line.text) or TYPED_GAP.search(line.text):
        return True
    if not (NUMBERED.match(line.text) or CLAUSE_NUMBER.match(line.text) or DASH.match(line.text)):
        return False
    # A number or a dash inside a sentence may come to stand at the start of a line.
    first, last = group[0], group[-1]
    is_under_text = line.box.x0 - first.box.x0 > 1 and len(group) > 1 and abs(line.box.x0 - last.box.x0) < 1
    is_after_clause = ends_sentence(last.text) or last.text.rstrip().endswith((";", "; and", "; or"))
    return line.text_start is not None or is_after_clause or (_hangs(first) and not is_under_text)


def _indent(line: Line, other: Line) -> float:
    """How much further in than the other line it starts, in ems."""
    shift = other.box.x1 - line.box.x1 if is_right_to_left(line.text) else line.box.x0 - other.box.x0
    return float(shift / (line.size or 1))


def _is_set_off(group: list[Line], line: Line, usual_step: float) -> bool:
    """Whether an indent or a space marks the start of a paragraph."""
    last = group[-1]
    step, is_after_sentence = line.origin[1] - last.origin[1], ends_sentence(last.text)
    slack = 1.35 if line.is_hidden else 1.2
    indent, is_lower_case = _indent(line, last), line.text.lstrip()[0].islower()
    is_indented = (
        is_after_sentence and SMALLEST_INDENT < indent < 2 * DEEPEST_INDENT and not is_right_to_left(line.text)
    )
    if len(group) == 1:
        is_spaced = step > slack * usual_step * line.size and (is_after_sentence or step > 1.6 * line.size)
        return not is_lower_case and (is_spaced or (is_indented and line.block != last.block and not _hangs(last)))
    is_centred = abs(last.box.x0 + last.box.x1 - line.box.x0 - line.box.x1) < 2
    # In a list of references, each entry starts further out than its other lines.
    is_outdented = indent < -SMALLEST_INDENT and abs(_indent(line, group[0])) < 0.1 and not is_lower_case
    is_spaced = step > slack * max(last.origin[1] - group[-2].origin[1], min(usual_step, 1.2) * line.size)
    return is_spaced or ((is_indented or is_outdented) and not is_centred)


def _differ_in_size(last: Line, line: Line) -> bool:
    tolerance = (0.25 if line.is_hidden else 0.1) * line.size
    if abs(line.size - last.size) <= tolerance:
        return False
    # Small capitals may fill most of a line.
    end = next(run for run in reversed(last.runs) if run.text.strip())
    return abs(line.runs[0].size - end.size) > tolerance


def _is_wrapped_by_tags(last: Line, line: Line, near: list[Line], usual_step: float) -> bool | None:
    """None if the tags do not tell. Some programs tag every line as a paragraph, or a whole page as one."""
    if not (last.tag and line.tag) or line.tag.kind in ("Artifact", "Div"):
        return None
    if last.tag != line.tag:
        return None if line.tag.kind == "P" and sentence_continues(last.text, line.text) else False
    if line.tag.kind.startswith(("H", "Title")):
        return True
    is_close = line.origin[1] - last.origin[1] < 1.2 * usual_step * line.size
    return _is_full(last, line, near) if is_close and not _starts_item([last], line) else None


def _continues(group: list[Line], line: Line, near: list[Line], usual_step: float) -> bool:
    last = group[-1]
    step = line.origin[1] - last.origin[1]
    is_in_code = is_code(group[0]) and is_code(last)
    if is_in_code and is_code(line):
        return 0 < step < 4 * line.size
    if line.parts or not 0 < step < WIDEST_LINE_STEP * line.size or _differ_in_size(last, line):
        return False
    if line.box.x0 > last.box.x1 or line.box.x1 < last.box.x0 or LEADER.search(last.text[-20:]):
        return False
    # Text after a tab may wrap under itself.
    if last.parts and abs(last.parts[-1][0] - line.box.x0) > 1:
        return False
    if (is_wrapped := _is_wrapped_by_tags(last, line, near, usual_step)) is not None:
        return is_wrapped
    if last.text.endswith(AUTOMATIC_HYPHENS):
        return True
    is_after_title = not line.runs[0].bold and not line.text[0].islower() and all(map(is_bold, group))
    if is_after_title or is_in_code or _starts_item(group, line) or _is_set_off(group, line, usual_step):
        return False
    if ends_sentence(last.text) and ((is_bold(line) and not last.runs[-1].bold) or _is_verse(near)):
        return False
    return _is_full(last, line, near)


def _usual_step(lines: list[Line]) -> float:
    """The distance between the lines of a paragraph, in ems."""
    steps = sorted(
        (line.origin[1] - above.origin[1]) / (line.size or 1)
        for above, line in pairwise(lines)
        if len(above.text) > SHORTEST_WRAPPED and not line.text[0].isupper() and not ends_sentence(above.text)
    )
    return max(1, steps[(len(steps) - 1) // 2]) if steps else SINGLE_SPACING


def group_wrapped(lines: list[Line]) -> list[list[Line]]:
    """Takes the rows of one column, from the top."""
    usual_step = _usual_step(lines)
    groups: list[list[Line]] = []
    for at, line in enumerate(lines):
        if groups and _continues(groups[-1], line, lines[max(0, at - NEIGHBOURS) : at + NEIGHBOURS], usual_step):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups
