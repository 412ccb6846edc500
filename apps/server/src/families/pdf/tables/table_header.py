"""Finds the lines of a table's header, and groups them into rows."""

import re
from itertools import pairwise

from phrases import TextRow, baseline_of, size_of
from table_rows import Row

# Figures that name a column: years, periods, column numbers, units and age groups.
HEADING_FIGURE = re.compile(
    r"(?:19|20)\d\d(?: ?[-–/] ?\d{2,4})?\D{0,3}|\(\d{1,2}\)|[('’$€£ ]*000s?\)?|\d+ ?[-–] ?\d+|\d+\+"
)
MAX_RULED_LINES, MAX_UNRULED_LINES, USUAL_LINES = 12, 7, 4
# In ems.
WIDEST_LINE_STEP = 2.2


def _is_data(line: TextRow, label_column: int) -> bool:
    others = [phrase for phrase in line if phrase.first != label_column]
    figures = sum(phrase.is_figure and not HEADING_FIGURE.fullmatch(phrase.text) for phrase in others)
    return figures > 0 and (figures >= len(others) / 3 or len(others) < len(line))


def _is_incomplete(header: list[TextRow], following: TextRow, label_column: int) -> bool:
    """Whether the next line names columns that so far have only a shared heading."""
    named = {phrase.first for line in header for phrase in line if phrase.first == phrase.last}
    below = [phrase for phrase in following if phrase.first != label_column]
    is_record = _is_data(following, label_column) and len(below) < len(following)
    return len(below) > 1 and any(phrase.first not in named for phrase in below) and not is_record


def _by_rule(lines: list[TextRow], ends: list[int], data: int, label_column: int) -> int:
    end = next((at for at in ends if at > data or not _is_incomplete(lines[:at], lines[at], label_column)), ends[0])
    if end <= data:
        # Without figures, a first rule far down may only be the one above a total.
        return end if data < len(lines) or end <= max(USUAL_LINES, len(lines) / 2) else 0
    # Headings may be figures, such as doses. Then something else must set their line apart.
    is_set_apart = data > 0 or lines[0][-1].is_bold or (len(ends) == 1 and len(lines) > end + 1)
    is_one_line = sum(_is_data(line, label_column) for line in lines[:end]) == 1
    has_label = any(phrase.first == label_column for phrase in lines[data])
    if has_label and data in ends:
        return data
    return end if (end <= USUAL_LINES or not has_label) and is_one_line and is_set_apart else 0


def _by_figures(lines: list[TextRow], shared: int, data: int, label_column: int, tied: set[int]) -> int:
    end, size = data, size_of(lines)
    while end > shared + 1 and id(lines[end]) in tied:
        end -= 1
    # A line alone above the first figures is the heading of a section, or the start of a long label.
    while end > shared + 1 and len(lines[end - 1]) == 1 and id(lines[end - 1]) not in tied:
        phrase = lines[end - 1][0]
        is_close = phrase.baseline - baseline_of(lines[end - 2]) < 1.4 * size
        if phrase.first != label_column and phrase.first == phrase.last and is_close:
            break
        end -= 1
    labelled = [at for at in range(end) if lines[at][0].first == label_column and len(lines[at]) > 1]
    for at in labelled[1:]:
        is_apart = baseline_of(lines[at]) - baseline_of(lines[at - 1]) > 1.4 * size
        if is_apart or lines[at - 1][0].is_bold > lines[at][0].is_bold:
            return at
    return end if end > shared else 0


def count_header_lines(lines: list[TextRow], ruled: list[float], label_column: int, tied: set[int]) -> int:
    """`ruled[n]` is the share of the table's width that is ruled below line n."""
    # Whole numbers with no label beside them, such as percentiles, are headings.
    first = next(
        (at for at, line in enumerate(lines[:3]) if any(p.first == label_column or "." in p.text for p in line)), 0
    )
    data = next((at for at in range(first, len(lines)) if _is_data(lines[at], label_column)), len(lines))
    shared = next((at for at, line in enumerate(lines) if len(line) > 1), 0)
    ends = [at + 1 for at in range(shared, min(len(ruled), MAX_RULED_LINES)) if ruled[at] > 0.9]
    if ends and (count := _by_rule(lines, ends, data, label_column)):
        return count
    bold = next((at for at, line in enumerate(lines) if not all(phrase.is_bold for phrase in line)), 0)
    if data < min(len(lines), MAX_UNRULED_LINES):
        count = _by_figures(lines, shared, data, label_column, tied)
        return bold if shared < bold < count and lines[bold][0].first == label_column else count
    count = bold if shared < bold <= USUAL_LINES else shared + 1
    return next((at for at in range(count, len(lines)) if id(lines[at]) not in tied), 0)


def split_header(header: list[TextRow], ruled: list[float]) -> list[Row]:
    """A header has a new row below each rule, and below each heading that has several headings under it."""
    rows = [[header[0]]]
    for at, (above, line) in enumerate(pairwise(header)):
        pairs = ((one, other) for each in rows[-1] for one in each for other in line if one.shares_column(other))
        is_divided = any((one.first, one.last) != (other.first, other.last) for one, other in pairs)
        is_apart = baseline_of(line) - baseline_of(above) > WIDEST_LINE_STEP * size_of(header)
        if ruled[at] or is_divided or is_apart:
            rows.append([])
        rows[-1].append(line)
    return rows
