"""A quick test that lets pages of plain prose skip the search for tables."""

import re
from collections import Counter
from itertools import pairwise

import pymupdf
from grouping import group_while
from not_tables import AMOUNT, MARKER
from text_lines import Line

# Typed reports and leaders make one line of a whole row.
GAP_IN_LINE = re.compile(r"\S(?: {3,}|(?: ?\.){4,} ?)\S|\d[.,]\d+ +[-\d][\d.,]* +[-\d]")
DECIMALS = re.compile(r"[.,]\d")
SHORT_LINE, MIN_PROSE_LINES = 28, 8
# In points. The rule above footnotes is shorter.
SHORTEST_RULE = 75


def _is_short(line: Line) -> bool:
    return len(line.text.strip()) < SHORT_LINE


def _has_gap(text: str) -> bool:
    """The quick tests spare nearly all prose the slow one."""
    return bool(("   " in text or text.count(".") > 3 or DECIMALS.search(text)) and GAP_IN_LINE.search(text))


def may_have_table(page: pymupdf.Page, lines: list[Line]) -> bool:
    if sum(_has_gap(line.text) for line in lines) > 2:
        return True
    texts = [line for line in lines if line.direction[0] > 0.9 and not MARKER.fullmatch(line.text.strip())]
    from_top = sorted(texts, key=lambda line: line.origin[1])
    levels = group_while(from_top, lambda level, line: line.origin[1] - level[0].origin[1] < 0.7 * line.size)
    if any(len(level) > 2 and any(AMOUNT.search(line.text) for line in level) for level in levels[:4]):
        return True
    rows = [sorted(level, key=lambda line: line.box.x0) for level in levels if len(level) > 1]
    if not rows:
        return False
    starts = Counter(round(line.box.x0) for line in texts if not _is_short(line))
    margins = [x for x, count in starts.items() if count >= MIN_PROSE_LINES]

    def are_cells(left: Line, right: Line) -> bool:
        """Lines in different columns of prose have a column's margin between them."""
        # Justified text has wide spaces too.
        is_apart = right.box.x0 - left.box.x1 > 1.6 * right.size or right.text.strip()[-1].isdigit()
        return is_apart and not any(left.box.x1 < x < right.box.x0 + 1 for x in margins)

    count = sum(any(are_cells(*pair) for pair in pairwise(row)) for row in rows)
    if count > 1 or (len(rows) > 1 and sum(_is_short(row[0]) for row in rows) > 0.6 * len(rows)):
        return True
    # Only its rules tell a table of long texts from columns of prose.
    top, bottom = rows[0][0].box.y0, rows[-1][0].box.y1
    wide = [path for path in page.get_cdrawings() if path["rect"][2] - path["rect"][0] > SHORTEST_RULE]
    return sum(len(path["items"]) for path in wide if path["rect"][3] > top and path["rect"][1] < bottom) > 1
