"""Parts tables that stand side by side. Their rows may line up, but one is drawn whole before the other."""

from itertools import accumulate, pairwise

from phrases import Phrase, TextRow

MIN_ROWS = 3


def _is_whole_table(drawn: list[Phrase], rows: list[TextRow]) -> bool:
    """It has its own labels and figures, and is drawn row by row. A table may also be drawn column by column."""
    full = [row for row in rows if len(row) > 1]
    returns = sum(after.right < before.left and after.level > before.level for before, after in pairwise(drawn))
    records = sum(not row[0].is_figure and any(phrase.is_figure for phrase in row[1:]) for row in full)
    return len(full) >= MIN_ROWS and returns >= len(full) / 2 and records >= len(full) / 2


def _rows_with(phrases: list[Phrase], rows: list[TextRow]) -> list[TextRow]:
    own = set(phrases)
    return [part for row in rows if (part := [phrase for phrase in row if phrase in own])]


def side_by_side(rows: list[TextRow]) -> list[list[TextRow]]:
    """The rows of each table, from left to right."""
    drawn = sorted((phrase for row in rows for phrase in row), key=lambda phrase: phrase.order)
    rights = list(accumulate((phrase.right for phrase in drawn), max))
    lefts = list(accumulate((phrase.left for phrase in reversed(drawn)), min))[::-1]
    for at in range(1, len(drawn)):
        if lefts[at] - rights[at - 1] > drawn[at].size:
            left, right = _rows_with(drawn[:at], rows), _rows_with(drawn[at:], rows)
            if _is_whole_table(drawn[:at], left) and _is_whole_table(drawn[at:], right):
                return [left, *side_by_side(right)]
    return [rows]
