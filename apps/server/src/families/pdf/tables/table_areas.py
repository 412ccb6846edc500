"""Finds where a table starts and ends. The layout model's boxes miss headers, and take in captions and notes."""

import re
from itertools import pairwise

from drawn_rules import Drawing, Rule, between
from glyphs import Box
from grouping import group_while
from phrases import Phrase, TextRow, baseline_of, size_of
from spans import bounds

CAPTION = re.compile(
    r"(?:(?:appendix|annex|supplementary) )?(?:tab(?:le|leau|elle|ella|el|la|ela|ell|\.)|cuadro|quadro|exhibit|schedule"
    r"|fig(?:ure|\.)|chart|таблица|表|جدول) ?[A-Z]{0,3}[-.–]?(?:\d|[IVX]+\b)",
    re.IGNORECASE,
)
NOTE = re.compile(
    r"(?:(?:data )?sources?|notes?|quellen?|fuente|fonte|anmerkung|资料来源|注)\s*[:：.]|[*†‡]+ ?\w", re.IGNORECASE
)
# Lengths are in ems.
WIDEST_ROW_STEP = 3.3


def box_of(rows: list[TextRow]) -> Box:
    return bounds([(phrase.left, phrase.top, phrase.right, phrase.bottom) for row in rows for phrase in row])


def is_caption(row: TextRow) -> bool:
    return len(row) <= 2 and not row[-1].is_figure and bool(CAPTION.match(row[0].text))


def _straddles(phrase: Phrase, row: TextRow) -> bool:
    return sum(other.left < phrase.right and phrase.left < other.right for other in row) > 1


def _fullest(rows: list[TextRow]) -> list[TextRow]:
    return sorted(rows, key=len)[-max(1, len(rows) // 3) :]


def _is_across(row: TextRow, rows: list[TextRow]) -> bool:
    """Whether a line starts in the first column and runs into others, as prose does."""
    fullest = _fullest(rows)
    starts_at_left = row[0].left < max(each[0].right for each in fullest)
    return starts_at_left and sum(_straddles(row[0], each) for each in fullest) > len(fullest) / 2


def _count_aligned(row: TextRow, rows: list[TextRow]) -> int:
    others = [phrase for each in rows for phrase in each]
    return sum(
        any(min(abs(p.left - q.left), abs(p.right - q.right), abs(p.centre - q.centre)) < 0.3 * p.size for q in others)
        for p in row
    )


def _long_rules(drawing: Drawing, box: Box, top: float, bottom: float) -> list[Rule]:
    return [rule for rule in between(drawing.across, top, bottom) if rule.share_of(box[0], box[2]) > 0.85]


def trimmed(rows: list[TextRow], drawing: Drawing, *, is_grid: bool) -> list[TextRow]:
    """Leaves out the caption above and the notes below."""
    shared = [at for at, row in enumerate(rows) if len(row) > 1 and not is_caption(row)]
    if not shared:
        return []
    box, start, end = box_of(rows), 0, len(rows)
    note = next(
        (
            at
            for at in range(shared[0] + 2, end)
            if NOTE.match(rows[at][0].text)
            and sum(each > at for each in shared) < 3
            and not any(p.is_figure for row in rows[at:] for p in row[1:])
        ),
        None,
    )
    if note and (len(rows[note]) == 1 or not is_grid):
        end = note
        shared = [at for at in shared if at < end]
    body = rows[shared[0] : shared[-1] + 1]
    has_caption = any(map(is_caption, rows[: shared[0]]))
    for at in range(shared[0]):
        is_ruled_off = bool(_long_rules(drawing, box, rows[at][0].level, rows[at + 1][0].level))
        has_rule_above = bool(_long_rules(drawing, box, box[1] - 2 * rows[0][0].size, rows[at][0].level))
        is_title = not is_grid and (_is_across(rows[at], body) or (is_ruled_off and not has_rule_above))
        if is_title or is_caption(rows[at]) or (has_caption and is_ruled_off):
            start, has_caption = at + 1, has_caption and not is_ruled_off
    for at in reversed(range(shared[-1] + 1, end)):
        is_ruled_off = bool(_long_rules(drawing, box, rows[at - 1][0].level, rows[at][0].level))
        is_closed = bool(_long_rules(drawing, box, rows[at][0].level, box[3] + 2 * rows[at][0].size))
        is_long = len(rows[at][0].words) > 8
        if (_is_across(rows[at], body) and (is_long or not is_closed)) or (
            is_ruled_off and not is_closed and not is_grid
        ):
            end = at
    return rows[start:end]


def _extension(rows: list[TextRow], outside: list[TextRow], drawing: Drawing, *, is_above: bool) -> list[TextRow]:
    """`outside` leads away from the table. Returns those of its lines that are part of the table."""
    box, size = box_of(rows), size_of(rows)
    own_rules = _long_rules(drawing, box, box[1] - size, box[3] + size)
    last, kept, fullest = rows[0 if is_above else -1], 0, _fullest(rows)
    is_closed = False
    for at, row in enumerate(outside):
        step = abs(baseline_of(row) - baseline_of(last))
        sticks_out = row[0].left < box[0] - 4 * size or row[-1].right > box[2] + 4 * size
        if step > WIDEST_ROW_STEP * size or at - kept > 3 or sticks_out or is_caption(row) or NOTE.match(row[0].text):
            break
        if _is_across(row, rows) or row[0].size > 1.3 * size:
            break
        is_closed = is_closed or bool(_long_rules(drawing, box, *sorted((row[0].level, last[0].level))))
        beyond = outside[at + 1][0].level if at + 1 < len(outside) else row[0].level + (-2 if is_above else 2) * size
        beyond = max(min(beyond, row[0].level + 2 * size), row[0].level - 2 * size)
        is_framed = any(
            abs(rule.start - own.start) + abs(rule.end - own.end) < 4
            for rule in _long_rules(drawing, box, *sorted((row[0].level, beyond)))
            for own in own_rules
        )
        fits = sum(any(p.left < q.right and q.left < p.right for each in fullest for q in each) for p in row)
        is_row = len(row) > 1 and _count_aligned(row, fullest) >= max(2, 0.6 * len(row))
        is_heading = (
            is_above
            and at == kept
            and len(row) >= max(2, len(fullest[-1]) / 2)
            and fits >= len(row) - 1
            and step < 2.5 * size
        )
        has_header = (
            is_above and not any(p.is_figure for p in (outside[kept - 1] if kept else rows[0])) and step > 1.6 * size
        )
        is_inner = len(row) > 1 or (
            is_above and row[0].left > fullest[-1][0].right and not any(len(each) == 1 for each in outside[kept:at])
        )
        if (is_framed and (is_inner or not is_closed)) or ((is_row or is_heading) and not has_header):
            kept = at + 1
        last = row
    return outside[:kept]


def grown(rows: list[TextRow], above: list[TextRow], below: list[TextRow], drawing: Drawing) -> list[TextRow]:
    """Adds the neighbouring lines that fit the columns, or that lie inside the table's rules."""
    before = _extension(rows, above[::-1], drawing, is_above=True)[::-1]
    return [*before, *rows, *_extension(rows, below, drawing, is_above=False)]


def split_at_captions(rows: list[TextRow]) -> list[list[TextRow]]:
    return group_while(rows, lambda _, row: not (len(row) == 1 and is_caption(row) and len(row[0].words) > 3))


def aligned_runs(rows: list[TextRow]) -> list[list[TextRow]]:
    """Runs of lines whose phrases line up. A few lines without columns may lie between them."""
    runs: list[list[int]] = []
    for at, row in enumerate(rows):
        if len(row) < 2:
            continue
        recent = [rows[each] for each in runs[-1][-4:]] if runs else []
        stretch = rows[runs[-1][-1] : at + 1] if runs else []
        is_near = 0 < len(stretch) < 7 and all(
            baseline_of(b) - baseline_of(a) < WIDEST_ROW_STEP * b[0].size for a, b in pairwise(stretch)
        )
        if (
            is_near
            and _count_aligned(row, recent) >= max(2, len(row) / 2)
            and not any(_is_across(each, recent) for each in stretch[1:])
        ):
            runs[-1].append(at)
        else:
            runs.append([at])
    return [rows[run[0] : run[-1] + 1] for run in runs if len(run) > 1]
