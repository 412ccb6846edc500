"""Finds a table's columns from its vertical rules and from the gutters in its text."""

from bisect import bisect
from collections import Counter
from itertools import accumulate, pairwise

from drawn_rules import Rule
from grouping import group_while
from phrases import Phrase, TextRow, size_of
from table_header import HEADING_FIGURE

# A gutter may be crossed by headings, but by no more than this share of the lines in the columns beside it.
MAX_CROSSING = 0.5


def _gutters(rows: list[TextRow]) -> list[float]:
    """The valleys in the count of phrases over each x."""
    changes: Counter[float] = Counter()
    for row in rows:
        for phrase in row:
            changes[phrase.left] += 1
            changes[phrase.right] -= 1
    xs = sorted(changes)
    counts = list(accumulate(changes[x] for x in xs))[:-1]

    def split(start: int, end: int) -> list[float]:
        part = counts[start:end]
        before, after = list(accumulate(part, max)), list(accumulate(part[::-1], max))[::-1]
        valleys = [
            (count / peak, xs[start + at] - xs[start + at + 1], start + at)
            for at, count in enumerate(part)
            if (peak := min(before[at], after[at])) and count <= MAX_CROSSING * peak and (not count or peak > 2)
        ]
        if not valleys:
            return []
        at = min(valleys)[2]
        return [*split(start, at), (xs[at] + xs[at + 1]) / 2, *split(at + 1, end)]

    return split(0, len(counts))


def _inside(row: TextRow, left: float, right: float) -> TextRow:
    return [phrase for phrase in row if left - 1 <= phrase.left and phrase.right <= right + 1]


def _pairs(rows: list[TextRow], left: float, edge: float, right: float) -> list[tuple[Phrase, Phrase]]:
    """The neighbours on both sides of an edge, in each row that has them."""
    return [
        (one, other)
        for row in rows
        for one, other in pairwise(row)
        if left < one.centre < edge < other.centre < right and one.right - 1 <= edge <= other.left + 1
    ]


def _figures(phrases: list[Phrase]) -> list[Phrase]:
    return [phrase for phrase in phrases if phrase.is_figure and not HEADING_FIGURE.fullmatch(phrase.text)]


def _lacks_heading(phrases: list[Phrase]) -> bool:
    return bool(_figures(phrases[:1]))


def _without_false_gutters(rows: list[TextRow], edges: list[float]) -> list[float]:
    """A heading at the left of a column and figures at its right are one column: no row has text in both."""
    edges = list(edges)

    def column(at: int) -> list[Phrase]:
        return [phrase for row in rows for phrase in _inside(row, edges[at], edges[at + 1])]

    def gap(at: int) -> float:
        before, after = column(at - 1), column(at)
        if not before or not after:
            return 0
        # Such a heading is nearer to the previous column's figures than to its own.
        is_heading = _lacks_heading(after) and not _figures(before) and before[-1].level < after[0].level
        if is_heading and (at < 2 or not _lacks_heading(column(at - 2))):
            return 0
        return min(phrase.left for phrase in after) - max(phrase.right for phrase in before)

    def is_false(at: int) -> bool:
        before, after = column(at - 1), column(at)
        pairs = _pairs(rows, *edges[at - 1 : at + 2])
        if not pairs:
            # No row has both a debit and a credit.
            if all(any(len(p.text) > 3 or p is not side[0] for p in _figures(side)) for side in (before, after)):
                return False
            return not any(abs(one.level - other.level) < 0.8 * one.size for one in before for other in after)
        # Justified text has wide spaces, but they do not line up.
        is_chance = len(rows) > 3 and len(pairs) == 1 and pairs[0][1].left - pairs[0][0].right < 1.2 * pairs[0][0].size
        return is_chance and min(len(before), len(after)) < 2

    while false := [at for at in range(1, len(edges) - 1) if is_false(at)]:
        del edges[min(false, key=gap)]
    return edges


def _ruled_edges(rows: list[TextRow], down: list[Rule], left: float, right: float) -> list[float]:
    phrases, size = [phrase for row in rows for phrase in row], size_of(rows)
    edges = [left]
    for rules in group_while(down, lambda group, rule: rule.at - group[-1].at < 2.5):
        x = max(rules, key=lambda rule: rule.end - rule.start).at
        beside = [phrase for phrase in phrases if any(rule.start < phrase.level < rule.end for rule in rules)]
        is_through_text = sum(phrase.left + 2 < x < phrase.right - 2 for phrase in beside) > len(rows) / 3
        # The sides of a check box or of highlighted text are shorter than a row.
        is_long = any(rule.end - rule.start > (1 if rule.is_drawn else 2.5) * size for rule in rules)
        is_used = any(edges[-1] < phrase.centre < x for phrase in phrases)
        is_blank_column = (
            x - edges[-1] > 2 * size and any(rule.is_drawn for rule in rules) and len(beside) > len(phrases) / 2
        )
        if beside and is_long and not is_through_text and (is_used or is_blank_column) and x < right - size / 2:
            edges.append(x)
    if len(edges) > 1 and right - edges[-1] < 2 * size and not any(phrase.centre > edges[-1] for phrase in phrases):
        edges.pop()
    return [*edges, right]


def _is_proven(pairs: list[tuple[Phrase, Phrase]], lines: int, *, is_mostly_unruled: bool) -> bool:
    """Where rules divide the columns, a gutter needs more proof."""
    has_values = sum(other.is_value for _, other in pairs) >= len(pairs) / 2
    is_wide = len(pairs) > 2 and all(other.left - one.right > one.size for one, other in pairs)
    if is_mostly_unruled:
        return len(pairs) > 1 and (has_values or is_wide)
    return len(pairs) >= max(2, 0.4 * lines) and (has_values or (is_wide and len(pairs) > 0.8 * lines))


def find_columns(rows: list[TextRow], down: list[Rule], left: float, right: float) -> list[float]:
    """The edges of the columns, with both outer ones."""
    ruled = _ruled_edges(rows, down, left, right)
    # A line that stands alone may be a heading across the table.
    shared = [row for row in rows if len(row) > 1]
    edges = [left]
    for start, end in pairwise(ruled):
        inside = [part for row in shared if (part := _inside(row, start, end))]
        found = _without_false_gutters(rows, [start, *_gutters(inside), end])
        for before, edge, after in zip(found, found[1:], found[2:], strict=False):
            pairs = _pairs(inside, before, edge, after)
            if len(ruled) == 2 or _is_proven(pairs, len(inside), is_mostly_unruled=len(found) > len(ruled)):
                edges.append(edge)
        edges.append(end)
    return edges


def place_in_columns(rows: list[TextRow], edges: list[float]) -> None:
    """A phrase covers each column whose text it reaches over. It may stick out into a gutter."""
    count = len(edges) - 1
    lefts, rights = list(edges[1:]), list(edges[:-1])
    for row in rows:
        for phrase in row:
            phrase.first = phrase.last = at = min(max(bisect(edges, phrase.centre) - 1, 0), count - 1)
            if edges[at] - 1 <= phrase.left and phrase.right <= edges[at + 1] + 1:
                lefts[at], rights[at] = min(lefts[at], phrase.left), max(rights[at], phrase.right)
    for row in rows:
        for at, phrase in enumerate(row):
            lowest = row[at - 1].last + 1 if at else 0
            highest = row[at + 1].first - 1 if at + 1 < len(row) else count - 1
            while phrase.first > lowest and phrase.left < min(rights[phrase.first - 1], edges[phrase.first]) - 1:
                phrase.first -= 1
            while phrase.last < highest and phrase.right > max(lefts[phrase.last + 1], edges[phrase.last + 1]) + 1:
                phrase.last += 1
