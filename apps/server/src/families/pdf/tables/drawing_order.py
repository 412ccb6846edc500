"""Most programs draw a table cell by cell, so the order of drawing shows which lines form a row."""

from itertools import accumulate, pairwise

from grouping import group_while
from phrases import TextRow


def _is_one_row(lines: list[TextRow]) -> bool:
    """Whether each cell is drawn in one go, and no column has a stack of figures."""
    phrases = sorted((phrase for line in lines for phrase in line), key=lambda phrase: phrase.order)
    cells = group_while(phrases, lambda cell, phrase: cell[-1].shares_column(phrase))
    has_stack = any(sum(phrase.is_figure for phrase in cell) == len(cell) > 1 for cell in cells)
    return len({cell[0].first for cell in cells}) == len(cells) and not has_stack


def tied_lines(lines: list[TextRow]) -> set[int]:
    """The ids of the lines that are in one row with the line above: the drawing goes back up after them."""
    latest = list(accumulate((max(phrase.order for phrase in line) for line in lines), max))
    earliest = list(accumulate((min(phrase.order for phrase in line) for line in reversed(lines)), min))[::-1]
    starts = [at for at in range(len(lines)) if not at or latest[at - 1] < earliest[at]]
    # A table that is drawn column by column is one such group, and tells nothing.
    groups = [lines[start:end] for start, end in pairwise([*starts, len(lines)])] if len(starts) > 2 else []
    return {id(line) for group in groups if len(group) > 1 and _is_one_row(group) for line in group[1:]}
