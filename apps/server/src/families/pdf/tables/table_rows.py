"""Decides which printed lines of a table's body form one row."""

import re
from itertools import pairwise
from statistics import median

from grouping import group_while
from phrases import BULLET, Phrase, TextRow, baseline_of, size_of

# A row's lines, from top to bottom.
Row = list[TextRow]

OPEN_END = re.compile(
    r"(?:[,&/(]|\w[-‐\u00ad]|\b(?:and|or|of|for|the|to|in|on|with|by|from|de|des|du|et|und|für|y|e))$"
)
ENUMERATED = re.compile(r"\(?(?:\d{1,2}|[a-z]|[ivx]+)[.)] ")
# Lengths are in ems. Lines that are closer than the first belong to cells that are centred on each other.
INTERLEAVED, WIDEST_LINE_STEP = 0.8, 1.75


def _above(group: Row, phrase: Phrase) -> Phrase | None:
    return next((other for row in reversed(group) for other in reversed(row) if other.shares_column(phrase)), None)


def reads_on(above: Phrase, below: Phrase) -> bool:
    """Whether the words show that a sentence continues."""
    if above.has_leader or above.text.endswith(":") or ENUMERATED.match(below.text) or BULLET.match(below.text):
        return False
    starts_small = below.text.lstrip("(")[:1].islower() and not below.is_value
    return starts_small or bool(OPEN_END.search(above.text)) or above.text.count("(") > above.text.count(")")


class RowFinder:
    def __init__(self, rows: list[TextRow], edges: list[float], label_column: int, tied: set[int]) -> None:
        self._tied, self._is_drawn_by_cell = tied, any(id(row) in tied for row in rows)
        self._label_column, self._size, self._count = label_column, size_of(rows), len(edges) - 1
        single = [phrase for row in rows for phrase in row if phrase.first == phrase.last]
        columns = [[phrase for phrase in single if phrase.first == at] for at in range(self._count)]
        self._widths = [max(p.right for p in each) - min(p.left for p in each) if each else 0 for each in columns]
        self._lefts = [min((phrase.left for phrase in each), default=0) for each in columns]
        self._holds_values = [sum(phrase.is_value for phrase in each) > len(each) / 2 for each in columns]
        # In a column that is all in small letters, a small letter is no sign of a wrapped line.
        self._has_capitals = [sum(p.text[:1].islower() for p in each) < 0.85 * len(each) for each in columns]
        self._pitch = self._find_pitch(rows)

    def _find_pitch(self, rows: list[TextRow]) -> float:
        """The usual distance from the last line of a row to the first line of the next. Zero if it is unknown."""
        steps = [(baseline_of(row) - baseline_of(above), self._stacks([above], row)) for above, row in pairwise(rows)]
        certain = sorted(step for step, stacks in steps if stacks)
        if len(certain) > 1:
            return certain[len(certain) // 4]
        full = [step for step, _ in steps if step > INTERLEAVED * self._size]
        wide = [step for step in full if step > 1.15 * min(full)]
        return median(wide) if len(wide) >= max(1, len(full) / 10) else 0

    def _label(self, row: TextRow) -> Phrase | None:
        return next((phrase for phrase in row if phrase.first <= self._label_column <= phrase.last), None)

    def _values(self, rows: Row) -> list[Phrase]:
        values = (phrase for row in rows for phrase in row if phrase.is_value and self._holds_values[phrase.last])
        return [phrase for phrase in values if not phrase.first <= self._label_column <= phrase.last]

    def _stacks(self, group: Row, row: TextRow) -> int:
        """How many of the line's values stand below another value."""
        pairs = ((_above(group, phrase), phrase) for phrase in self._values([row]))
        return sum(bool(above and above.is_value and not re.search(r"\d ?[-–/]$", above.text)) for above, _ in pairs)

    def _is_full(self, above: Phrase, below: Phrase) -> bool:
        """Whether the next word would not have fitted on the line."""
        word, width = below.words[0], self._widths[above.first]
        used = above.right - (self._lefts[above.first] if below.left >= above.left - 1 else above.left)
        is_open = (
            not (above.has_leader or above.is_value or above.text.endswith(":")) and above.is_bold == below.is_bold
        )
        return is_open and width > 8 * self._size and used + word.right - word.left + 0.3 * self._size > width

    def _reads_on(self, group: Row, phrase: Phrase) -> bool:
        above = _above(group, phrase)
        if not above or (above.is_bold and not phrase.is_bold and not OPEN_END.search(above.text)):
            return False
        return reads_on(above, phrase) and (self._has_capitals[phrase.first] or bool(OPEN_END.search(above.text)))

    def _is_heading(self, row: TextRow) -> bool:
        """Text alone over the columns of figures heads the rows below it."""
        first = row[0]
        is_over_values = not self._label(row) and self._holds_values[first.last] and not first.is_value
        return len(row) == 1 and is_over_values and (first.last > first.first or first.text[:1].isupper())

    def _continues_label(self, group: Row, row: TextRow, following: TextRow | None, is_tight: bool) -> bool:
        label = self._label(row)
        above = label and _above(group, label)
        if not label or not above:
            return is_tight
        if above.is_value and label.is_value and self._holds_values[label.first]:
            return is_tight and not self._values([row])
        had_values, has_values = bool(self._values(group)), bool(self._values([row]))
        if had_values and has_values:
            return False
        if self._reads_on(group, label):
            # A short line above indented ones is their heading.
            is_short = above.right - above.left < self._widths[above.first] / 2
            return is_tight or not (len(group) == len(group[0]) == 1 and is_short and label.left > above.left + 2)
        if above.has_leader or ENUMERATED.match(label.text):
            return False
        others = [phrase for phrase in row if phrase is not label]
        if is_tight:
            is_complete = len(row) >= max(self._count, 2) and len(group[0]) >= self._count
            wraps = any(self._reads_on(group, phrase) for phrase in others) or self._is_full(above, label)
            return (wraps or not is_complete) and above.is_bold == label.is_bold
        if others and not has_values and any(_above(group, phrase) for phrase in others):
            return all(self._reads_on(group, phrase) for phrase in others) and self._is_full(above, label)
        if not self._is_full(above, label) or (self._pitch > 1.45 * self._size):
            return False
        after = following and self._label(following)
        is_sibling = bool(after and abs(after.left - label.left) < 1 and label.left > above.left + 2)
        if all(len(each) == 1 for each in group):
            return not is_sibling
        # A line alone after a full one is its end, unless it heads the indented rows below it.
        is_hanging = label.left > above.left + 2 and not is_sibling
        return not others and (is_hanging or not following) and not label.text.endswith(":")

    def _starts_over(self, group: Row, row: TextRow) -> bool:
        """Whether the drawing goes back to an earlier column, in a table that is drawn cell by cell."""
        if not self._is_drawn_by_cell or self._label_column:
            return False
        last = max((phrase for line in group for phrase in line), key=lambda phrase: phrase.order)
        first = min(row, key=lambda phrase: phrase.order)
        return last.order < first.order and row[0].last < last.first

    def _continues(self, group: Row, row: TextRow, following: TextRow | None) -> bool:
        step = baseline_of(row) - baseline_of(group[-1])
        if step < INTERLEAVED * self._size:
            return True
        is_tight = step < 0.88 * self._pitch
        if step > WIDEST_LINE_STEP * self._size or (len(group) == 1 and self._is_heading(group[0])):
            return False
        if self._is_heading(row) and not is_tight:
            return False
        if self._label(row):
            return self._continues_label(group, row, following, is_tight)
        if self._values([row]):
            is_sparse = len(row) == len(self._values([row])) and is_tight
            is_below_heading = (
                len(group) == len(group[0]) == 1 and self._label(group[0]) and len(row) > len(self._values([row]))
            )
            return is_sparse or not (self._values(group) or is_below_heading)
        if is_tight or any(self._reads_on(group, phrase) for phrase in row):
            return True
        # Where the amount is on a row's last line, the text after it starts the next row.
        if len(group) > 1 and self._values(group[-1:]) and not self._values(group[:-1]):
            return False
        is_spaced = self._pitch > 1.45 * self._size and step > 0.95 * self._pitch
        return not is_spaced and (len(row) == 1 or len(row) < self._count - 1 or bool(self._values(group)))

    def split(self, rows: list[TextRow]) -> list[Row]:
        # Lines that are tied together are judged as one.
        first, *units = group_while(rows, lambda _, row: id(row) in self._tied)
        groups = [first]
        for at, unit in enumerate(units):
            is_new = any(self._stacks(groups[-1], row) or self._starts_over(groups[-1], row) for row in unit)
            following = units[at + 1][0] if at + 1 < len(units) else None
            if not is_new and self._continues(groups[-1], unit[0], following):
                groups[-1] += unit
            else:
                groups.append(unit)
        return groups

    def split_ruled(self, rows: list[TextRow], has_cell_borders: bool) -> list[Row]:
        """The lines between two rules are one row, unless they are records: statistics have a rule every few rows."""
        groups = self.split(rows)
        labels = [next(filter(None, map(self._label, group)), None) for group in groups]
        records = [label for label, group in zip(labels, groups, strict=True) if label and self._values(group)]
        if len(records) > 1 and not all(reads_on(*pair) for pair in pairwise(records)):
            return groups
        if sum(len(self._values(group)) > 1 for group in groups) > 2:
            return groups
        is_listing = all(labels) and all(len(group[0]) > 1 for group in groups[1:])
        return groups if is_listing and not has_cell_borders and len(groups) > 2 else [rows]
