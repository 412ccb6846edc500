"""Chooses the labels of a chart or a diagram that a writer can set as text over its picture."""

import re

from formulas import MATH_FONT
from geometry import box_of, has_middle_in, meet, without
from model import Figure
from symbol_fonts import symbols_of
from text_lines import Line

# A map or a dense plot stays one picture.
MAX_LABELS = 150
UNREADABLE = re.compile("[\ue000-\uf8ff\ufffd]")


def _can_be_typed(line: Line) -> bool:
    """LibreOffice cannot turn the text in a group of shapes, so turned labels stay in the picture."""
    has_signs = any(symbols_of(run.font) or run.font.startswith("Type3") for run in line.runs)
    return line.direction == (1, 0) and not (has_signs or line.is_hidden or UNREADABLE.search(line.text))


def lift_labels(figures: list[Figure], labels: list[Line], others: list[Line]) -> list[Line]:
    """Sets the figures' `labels`. Returns them with the page's other lines that reach into those figures."""
    lifted: list[Line] = []
    for figure in (each for each in figures if each.paragraphs):
        own = [line for line in labels if has_middle_in(box_of(line), figure.box)]
        labels = without(labels, own)
        if len(own) > MAX_LABELS or any(MATH_FONT.search(run.font) for line in own for run in line.runs):
            continue
        kept = [box_of(line) for line in own if not _can_be_typed(line)]
        figure.labels = [line for line in own if not any(meet(box_of(line), box) for box in kept)]
        if figure.labels:
            lifted += figure.labels + [x for x in others if x.direction == (1, 0) and meet(box_of(x), figure.box)]
    return lifted
