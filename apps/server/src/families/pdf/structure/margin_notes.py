"""Finds the text that lies outside the flow: watermarks, text along the margin, and line numbers."""

from itertools import pairwise

from geometry import without
from line_rows import rows_of
from text_lines import Line

MIN_HORIZONTAL = 0.95
MIN_LINE_NUMBERS = 5
MIN_WRAPPED_LINES = 2


def _is_number(line: Line) -> bool:
    return len(line.text) < 7 and line.text.strip().isdecimal()


def line_numbers(lines: list[Line], height: float) -> list[Line]:
    """Numbers that count down the margin beside prose. Those of a table's rows or a list's items are content."""
    numbers = list(filter(_is_number, lines))
    if len(numbers) < MIN_LINE_NUMBERS:
        return []
    text = [line for line in lines if not _is_number(line)]
    margin = sorted(line.box.x0 for line in text)[len(text) // 10] if text else 0
    numbers = sorted((line for line in numbers if line.box.x1 < margin), key=lambda line: line.box.y0)
    if len(numbers) < MIN_LINE_NUMBERS or numbers[-1].box.y1 - numbers[0].box.y0 < height / 3:
        return []
    steps = {int(after.text) - int(line.text) for line, after in pairwise(numbers)}
    top, bottom = numbers[0].box.y0, numbers[-1].box.y1
    rows = rows_of([line for line in without(lines, numbers) if top < line.origin[1] < bottom], False)
    has_own_number = len(rows) <= 1.1 * len(numbers) * max(steps)
    is_prose = sum(len(row) > 1 for row in rows) < len(rows) / 3
    wrapped = sum(len(above[-1].text) > 30 and row[0].text.lstrip()[0].islower() for above, row in pairwise(rows))
    is_counted = len(steps) == 1 and steps <= {1, 5, 10} and has_own_number
    return numbers if is_counted and is_prose and wrapped >= MIN_WRAPPED_LINES else []


def is_turned(line: Line) -> bool:
    return line.direction[0] <= MIN_HORIZONTAL
