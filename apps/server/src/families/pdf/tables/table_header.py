"""Finds the lines of a table's header, and the columns that each heading covers."""

import re
from collections.abc import Callable
from itertools import pairwise

from drawn_rules import Drawing, Rule, between
from phrases import Phrase, TextRow, baseline_of, size_of
from table_rows import WIDEST_LINE_STEP, Row

# Figures that name a column: years, periods and column numbers.
HEADING_FIGURE = re.compile(
    r"(?:19|20)\d\d(?: ?[-–/] ?\d{2,4})?\D{0,3}|\(\d{1,2}\)|[('’$€£ ]*000s?\)?|\d+ ?[-–] ?\d+|\d+\+"
)
MAX_LINES = 12


def _is_data(row: TextRow, label_column: int) -> bool:
    others = [phrase for phrase in row if phrase.first != label_column]
    figures = sum(phrase.is_figure and not HEADING_FIGURE.fullmatch(phrase.text) for phrase in others)
    return figures > 0 and (figures >= len(others) / 3 or len(others) < len(row))


def count_header_lines(rows: list[TextRow], ruled: list[float], label_column: int) -> int:
    """`ruled[n]` is the share of the table's width that is ruled below line n. Zero lines means no header."""
    data = next((at for at, row in enumerate(rows) if _is_data(row, label_column)), len(rows))
    shared = next((at for at, row in enumerate(rows) if len(row) > 1), 0)
    closed = [at + 1 for at in range(shared, min(len(ruled), MAX_LINES)) if ruled[at] > 0.9]
    count = max(phrase.last for row in rows for phrase in row) + 1

    def is_label_only(row: TextRow) -> bool:
        return len(row) == 1 and row[0].first <= label_column <= row[0].last

    def is_incomplete(end: int) -> bool:
        """Whether a heading over several columns still waits for the headings below it."""
        named = {p.first for row in rows[:end] for p in row if p.first == p.last}
        below = [p for p in rows[end] if p.first != label_column]
        has_new = (
            len(below) > 1 and any(p.first not in named for p in below) and len(named - {label_column}) < count - 1
        )
        return has_new and not (_is_data(rows[end], label_column) and len(below) < len(rows[end]))

    if closed and (
        closed[0] <= data
        or (
            closed[0] <= 4
            and sum(_is_data(r, label_column) for r in rows[: closed[0]]) == 1
            and (len(closed) == 1 or rows[0][-1].is_bold or data > 0)
        )
    ):
        end = next((end for end in closed if not is_incomplete(end) or end > data), closed[0])
        # Without figures, a first rule far down may only be the one above a total.
        if end <= data and (data < len(rows) or end <= max(4, len(rows) / 2)) or end <= 4:
            return end
    if data < len(rows) and data <= 6:
        end, size = data, size_of(rows)
        while end > 1 and (
            is_label_only(rows[end - 1])
            or (len(rows[end - 1]) == 1 and end - 1 > shared and rows[end - 1][0].last > rows[end - 1][0].first)
        ):
            end -= 1
        labelled = [at for at in range(end) if rows[at][0].first == label_column and len(rows[at]) > 1]
        for at in labelled[1:]:
            if (
                baseline_of(rows[at]) - baseline_of(rows[at - 1]) > 1.4 * size
                or rows[at - 1][0].is_bold > rows[at][0].is_bold
            ):
                return at
        return end if end > shared else 0
    bold = next((at for at, row in enumerate(rows) if not all(phrase.is_bold for phrase in row)), 0)
    return bold if shared < bold <= 4 else shared + 1


def _underline(phrase: Phrase, below: list[TextRow], across: list[Rule]) -> Rule | None:
    under = next(
        (other for row in below for other in row if other.top > phrase.level and other.shares_column(phrase)), None
    )
    limit = under.level if under else phrase.bottom + phrase.size
    return next((rule for rule in between(across, phrase.level, limit) if rule.start < phrase.centre < rule.end), None)


def widen_headings(header: list[TextRow], body: list[TextRow], edges: list[float], drawing: Drawing) -> None:
    """A short heading covers the columns of the rule below it, or else those that it is centred on."""
    count = len(edges) - 1
    single = [phrase for row in header[-1:] + body for phrase in row if phrase.first == phrase.last]
    lefts = [min((p.left for p in single if p.first == at), default=edges[at]) for at in range(count)]
    rights = [max((p.right for p in single if p.first == at), default=edges[at + 1]) for at in range(count)]
    for at in reversed(range(len(header) - 1)):
        row, below = header[at], header[at + 1 :]
        for phrase in row:
            level = [
                p for each in header for p in each if p is not phrase and abs(p.level - phrase.level) < 0.8 * p.size
            ]
            walls = [rule.at for rule in drawing.down if rule.start < phrase.level < rule.end]
            low = max(
                [p.last + 1 for p in level if p.last < phrase.first]
                + [c + 1 for c in range(phrase.first) if any(rights[c] - 1 < x < phrase.left + 1 for x in walls)]
                + [min(1, phrase.first)]
            )
            high = min(
                [p.first - 1 for p in level if p.first > phrase.last]
                + [
                    c - 1
                    for c in range(phrase.last + 1, count)
                    if any(phrase.right - 1 < x < lefts[c] + 1 for x in walls)
                ]
                + [count - 1]
            )
            rule = _underline(phrase, below, drawing.across)
            under = [c for c in range(count) if rule and rule.share_of(lefts[c], rights[c]) > 0.5]
            is_own = rule and not any(rule.start < other.centre < rule.end for other in level)
            if is_own and under and len(under) < count:
                phrase.first, phrase.last = (
                    min(phrase.first, max(under[0], low)),
                    max(phrase.last, min(under[-1], high)),
                )
            elif phrase.first > 0:
                _centre(
                    phrase,
                    below,
                    (low, high),
                    lambda a, b: (lefts[a] + rights[b]) / 2,
                    is_ruled=bool(rule),
                    is_sparse=len(row) <= count / 2,
                )


def _centre(
    phrase: Phrase,
    below: list[TextRow],
    limits: tuple[int, int],
    middle: Callable[[int, int], float],
    *,
    is_ruled: bool,
    is_sparse: bool,
) -> None:
    under = next((p for row in below for p in row if p.shares_column(phrase)), None)
    if under and not is_ruled and under.baseline - phrase.baseline < 1.4 * phrase.size:
        is_aligned = (
            min(abs(under.centre - phrase.centre), abs(under.right - phrase.right), abs(under.left - phrase.left)) < 1.5
        )
        # The first line of a wrapped heading covers what its second line covers.
        if (
            is_aligned
            and under.first <= phrase.first
            and phrase.last <= under.last
            and (under.last > under.first or not is_sparse or not phrase.is_figure)
        ):
            phrase.first, phrase.last = max(under.first, limits[0]), min(under.last, limits[1])
            return
    named = {column for row in below for p in row for column in range(p.first, p.last + 1)}
    ranges = [
        (first, last)
        for first in range(limits[0], phrase.first + 1)
        for last in range(phrase.last, limits[1] + 1)
        if named.issuperset(range(first, last + 1)) and abs(middle(first, last) - phrase.centre) < 1.3 * phrase.size
    ]
    if ranges and is_sparse:
        phrase.first, phrase.last = max(ranges, key=lambda each: each[1] - each[0])


def split_header(header: list[TextRow], ruled: list[float]) -> list[Row]:
    """A header has a new row below each rule, and below each heading that has several headings under it."""
    groups = [[header[0]]]
    for at, (above, row) in enumerate(pairwise(header)):
        phrases = [phrase for each in groups[-1] for phrase in each]
        is_divided = any(p.shares_column(q) and (p.first, p.last) != (q.first, q.last) for p in phrases for q in row)
        is_apart = baseline_of(row) - baseline_of(above) > 1.3 * WIDEST_LINE_STEP * size_of(header)
        if ruled[at] or is_divided or is_apart:
            groups.append([])
        groups[-1].append(row)
    return groups
