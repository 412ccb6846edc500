"""Decides which lines were wrapped, and so belong to one paragraph."""

import re
from itertools import pairwise
from statistics import median

from bidi_order import is_right_to_left
from glyph_rows import UNSPACED
from line_breaks import AUTOMATIC_HYPHENS
from markers import CHECKED, NUMBERED, has_bullet
from text_lines import Line

SENTENCE_END = re.compile(r"[.!?:。！？؟][\"”’»)]?[⁰¹²³⁴-⁹*†‡]*\s*$")
CLAUSE_NUMBER = re.compile(r"\s*(?:\d{1,2}(?:\.\d{1,2})+\.?|\[\d{1,3}\])\s+\S")
# The end of a line in a table of contents.
LEADER = re.compile(r"(?:\. ?){4}\s*\w{1,5}\s*$")
NEIGHBOURS = 6
# Lengths are in ems.
NARROWEST_COLUMN = 11
WIDEST_LINE_STEP = 2.6
DEEPEST_INDENT = 4


def ends_sentence(text: str) -> bool:
    return bool(SENTENCE_END.search(text[-12:]))


def sentence_continues(before: str, after: str) -> bool:
    return not ends_sentence(before) and after.lstrip()[:1].islower()


def is_bold(line: Line) -> bool:
    return all(run.bold for run in line.runs if not run.script and any(map(str.isalnum, run.text))) and any(
        run.bold for run in line.runs
    )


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


def _is_full(line: Line, following: Line, near: list[Line]) -> bool:
    box = line.box
    widest = 1.8 * max(box.x1 - box.x0, following.box.x1 - following.box.x0)
    column = [each.box for each in near if each.box.x0 < box.x1 and each.box.x1 > box.x0 and not each.parts]
    column = [each for each in column if each.x1 - each.x0 < widest] or [box]
    return has_no_room(line, following, min([each.x0 for each in column]), max([each.x1 for each in column]))


def _is_verse(lines: list[Line]) -> bool:
    """Ragged lines that nearly all end a sentence were broken by their author."""
    if len(lines) < 3 or sum(ends_sentence(line.text) for line in lines) <= 0.7 * len(lines):
        return False
    widths = [line.box.x1 - line.box.x0 for line in lines]
    return bool(median(widths) < 0.9 * max(widths))


def _starts_item(group: list[Line], line: Line) -> bool:
    if has_bullet(line):
        # A dash inside a sentence may come to stand at the start of a line.
        is_dash = line.text.lstrip()[0] in "–-" and line.text_start is None
        return not is_dash or has_bullet(group[0]) or len(group) == 1 or ends_sentence(group[-1].text)
    if NUMBERED.match(line.text) or CLAUSE_NUMBER.match(line.text):
        is_hanging = len(group) > 1 and abs(line.box.x0 - group[-1].box.x0) < 1 < line.box.x0 - group[0].box.x0
        is_in_list = NUMBERED.match(group[0].text) or CLAUSE_NUMBER.match(group[0].text) or has_bullet(group[0])
        is_after_clause = ends_sentence(group[-1].text) or group[-1].text.rstrip().endswith((";", "; and", "; or"))
        return line.text_start is not None or is_after_clause or bool(is_in_list and not is_hanging)
    return bool(CHECKED.match(line.text))


def _is_set_off(group: list[Line], line: Line, usual_step: float) -> bool:
    """Whether an indent or a space marks the start of a paragraph."""
    last, size = group[-1], line.size
    step, is_after_sentence = line.origin[1] - last.origin[1], ends_sentence(last.text)
    slack = 1.35 if line.is_hidden else 1.2
    if len(group) > 1:
        indent = last.box.x1 - line.box.x1 if is_right_to_left(line.text) else line.box.x0 - last.box.x0
        is_indented = is_after_sentence and 0.7 * size < indent < 2 * DEEPEST_INDENT * size
        # In a list of references, each entry starts further out than its other lines.
        is_hanging = indent < -0.7 * size and abs(line.box.x0 - group[0].box.x0) < 1 < last.box.x0 - line.box.x0
        is_ragged_left = (
            abs(last.box.x0 + last.box.x1 - line.box.x0 - line.box.x1) < 2 or line.box.x1 - last.box.x1 == 0
        )
        is_moved = (is_indented and not is_right_to_left(line.text)) or (
            is_hanging and not line.text.lstrip()[0].islower()
        )
        return (is_moved and not (is_ragged_left and not is_after_sentence)) or step > slack * (
            last.origin[1] - group[-2].origin[1]
        )
    initial = line.text.lstrip()[0]
    if initial.islower():
        return False
    if step > slack * usual_step * size and (is_after_sentence or step > 1.6 * size):
        return True
    is_hanging = has_bullet(last) or NUMBERED.match(last.text) or CLAUSE_NUMBER.match(last.text)
    return is_after_sentence and line.block != last.block and not is_hanging and step < 1.5 * size


def _continues(group: list[Line], line: Line, near: list[Line], usual_step: float, is_cell: bool) -> bool:
    last, size = group[-1], line.size
    step = line.origin[1] - last.origin[1]
    if is_code(line) and is_code(group[0]) and is_code(last):
        return 0 < step < 4 * size
    difference = min(abs(size - last.size), abs(line.runs[0].size - last.runs[-1].size))
    if difference > (0.25 if line.is_hidden else 0.1) * size or line.parts or (last.parts and len(group) > 1):
        return False
    if not 0 < step < WIDEST_LINE_STEP * size or line.box.x0 > last.box.x1 or line.box.x1 < last.box.x0:
        return False
    # Text after a tab may wrap under itself.
    if (last.parts and abs(last.parts[-1][0] - line.box.x0) > 1) or LEADER.search(last.text[-20:]):
        return False
    is_wide = is_cell or last.box.x1 - last.box.x0 > NARROWEST_COLUMN * size
    if last.tag and line.tag and line.tag.kind not in ("Artifact", "Div"):
        # Some programs tag every line as a paragraph, or a whole page as one.
        if last.tag != line.tag and (line.tag.kind != "P" or not sentence_continues(last.text, line.text)):
            return False
        if last.tag == line.tag and line.tag.kind.startswith(("H", "Title")):
            return True
        if last.tag == line.tag and step < 1.2 * usual_step * size and not has_bullet(line):
            return _is_full(last, line, near) and (is_wide or sentence_continues(last.text, line.text))
    if last.text.endswith(AUTOMATIC_HYPHENS):
        return True
    is_title = is_bold(last) and not line.runs[0].bold and all(map(is_bold, group)) and not line.text[0].islower()
    if is_title or (is_code(group[0]) and is_code(last)) or _starts_item(group, line):
        return False
    if ends_sentence(last.text) and ((is_bold(line) and not last.runs[-1].bold) or _is_verse(near)):
        return False
    if _is_set_off(group, line, usual_step):
        return False
    is_narrow_prose = len(last.text.split(None, 2)) > 2 and sentence_continues(last.text, line.text)
    return (is_wide or is_narrow_prose) and _is_full(last, line, near)


def group_wrapped(lines: list[Line], *, is_cell: bool = False) -> list[list[Line]]:
    """Takes the rows of one column, from the top."""
    steps = sorted((line.origin[1] - above.origin[1]) / (line.size or 1) for above, line in pairwise(lines))
    usual_step = max(1, steps[len(steps) // 4]) if len(steps) > 2 else 1.3
    groups: list[list[Line]] = []
    for at, line in enumerate(lines):
        near = lines[max(0, at - NEIGHBOURS) : at + NEIGHBOURS]
        if groups and _continues(groups[-1], line, near, usual_step, is_cell):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups
