"""Finds the text that lies outside the flow: watermarks, text along the margin, and line numbers."""

from itertools import pairwise

from page_parts import PageParts
from text_lines import Line

MIN_HORIZONTAL = 0.95
MIN_LINE_NUMBERS = 5


def _line_numbers(page: PageParts) -> list[Line]:
    """Numbers that count evenly down the margin, beside all of the text."""
    numbers = [line for line in page.lines if len(line.text) < 7 and line.text.strip().isdecimal()]
    if len(numbers) < MIN_LINE_NUMBERS:
        return []
    starts = sorted(line.box.x0 for line in page.lines if not line.text.strip().isdecimal())
    margin = starts[len(starts) // 10] if starts else 0
    numbers = sorted((line for line in numbers if line.box.x1 < margin), key=lambda line: line.box.y0)
    if len(numbers) < MIN_LINE_NUMBERS or numbers[-1].box.y1 - numbers[0].box.y0 < page.height / 2:
        return []
    steps = {int(after.text) - int(line.text) for line, after in pairwise(numbers)}
    distances = sorted(after.box.y0 - line.box.y0 for line, after in pairwise(numbers))
    is_dense = distances[len(distances) // 2] < 3.2 * numbers[0].size * max(steps)
    return numbers if len(steps) == 1 and steps <= {1, 5, 10} and is_dense else []


def take_margin_notes(page: PageParts) -> list[Line]:
    notes = [line for line in page.lines if line.direction[0] <= MIN_HORIZONTAL] + _line_numbers(page)
    taken = set(map(id, notes))
    page.lines = [line for line in page.lines if id(line) not in taken]
    return notes
