"""A quick test that lets pages of plain prose skip the search for tables."""

import re

import pymupdf
from grouping import group_while
from not_tables import MARKER
from text_lines import Line

# Typed reports and leaders make one line of a whole row.
GAP_IN_LINE = re.compile(r"\S(?: {3,}|(?: ?\.){4,} ?)\S|\d[.,]\d+ +[-\d][\d.,]* +[-\d]")
SHORT_LINE = 28


def may_have_table(page: pymupdf.Page, lines: list[Line]) -> bool:
    if sum(bool(GAP_IN_LINE.search(line.text)) for line in lines) > 2:
        return True
    from_top = sorted(
        (line for line in lines if not MARKER.fullmatch(line.text.strip())), key=lambda line: line.origin[1]
    )
    levels = group_while(from_top, lambda level, line: line.origin[1] - level[0].origin[1] < 0.7 * line.size)
    shared = [[len(line.text.strip()) < SHORT_LINE for line in level] for level in levels if len(level) > 1]
    if len(shared) < 2:
        return False
    # In columns of prose, only the last lines of paragraphs are short.
    if sum(sum(level) > 1 for level in shared) > 1 or sum(map(any, shared)) > 0.6 * len(shared):
        return True
    return sum(len(path["items"]) for path in page.get_cdrawings()) > 2
