"""Finds where a table starts and ends. The layout model's boxes miss headers, and take in captions and notes."""

import re
from itertools import pairwise

from drawn_rules import Drawing, Rule, between
from glyphs import Box
from grouping import group_while
from phrases import Phrase, TextRow, baseline_of, size_of
from spans import bounds
from table_header import HEADING_FIGURE

CAPTION = re.compile(
    r"(?:(?:appendix|annex|supplementary) )?(?:tab(?:le|leau|elle|ella|el|la|ela|ell|\.)|cuadro|quadro|exhibit"
    r"|example|schedule|fig(?:ure|\.)|chart|таблица|表|جدول) ?[A-Z]{0,3}[-.–]?(?:\d|[IVX]+\b)",
    re.IGNORECASE,
)
NOTE = re.compile(
    r"(?:(?:data )?sources?|notes?|quellen?|fuente|fonte|anmerkung|资料来源|注)\s*[:：.]|[*†‡]+ ?\w", re.IGNORECASE
)
CARD_NUMBER = re.compile(r"\d{4}(?:[- ]\d{4}){2,}")
# Lengths are in ems.
WIDEST_ROW_STEP = 3.3


def bounds_of(rows: list[TextRow]) -> Box:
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
    box, start, end = bounds_of(rows), 0, len(rows)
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
        is_apart = baseline_of(rows[at + 1]) - baseline_of(rows[at]) > 1.45 * rows[at][0].size
        is_lead_in = is_apart and rows[at][0].left < min(line[0].right for line in body)
        is_title = not is_grid and (is_lead_in or _is_across(rows[at], body) or (is_ruled_off and not has_rule_above))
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


def _is_foreign(line: TextRow, rows: list[TextRow], box: Box, size: float) -> bool:
    sticks_out = line[0].left < box[0] - 4 * size or line[-1].right > box[2] + 4 * size
    is_label = is_caption(line) or bool(NOTE.match(line[0].text)) or line[0].size > 1.3 * size
    return sticks_out or is_label or _is_across(line, rows)


def _has_figures(line: TextRow) -> bool:
    values = (phrase.text for phrase in line[1:] if phrase.is_value)
    return any(not HEADING_FIGURE.fullmatch(text) and not CARD_NUMBER.fullmatch(text) for text in values)


def _is_new_header(line: TextRow, rows: list[TextRow]) -> bool:
    return len(line) >= len(rows[-1]) > 1 and not _has_figures(line) and all(map(_has_figures, rows[-2:]))


def _is_upper_heading(line: TextRow, top: TextRow, fullest: list[TextRow], step: float) -> bool:
    """Whether a line belongs to the header. It is `step` ems above `top`, which is the table's first line so far."""
    labels_end = fullest[-1][0].right
    if len(line) == 1:
        return step < 1.35 and not _has_figures(top) and _count_aligned(line, [top]) > 0 and len(line[0].words) < 5
    if line[0].left > labels_end:
        return step < 2.3
    lacks_header = _has_figures(top) or top[0].left > labels_end
    return len(line) >= len(fullest[-1]) / 2 and step < (2.5 if lacks_header else 1.6)


def _extension(rows: list[TextRow], outside: list[TextRow], drawing: Drawing, *, is_above: bool) -> list[TextRow]:
    """`outside` leads away from the table. Returns those of its lines that are part of the table."""
    box, size, fullest = bounds_of(rows), size_of(rows), _fullest(rows)
    own_rules = _long_rules(drawing, box, box[1] - size, box[3] + size)
    lines = [rows[0 if is_above else -1], *outside]
    kept, is_closed = 0, False
    for at, (last, line) in enumerate(pairwise(lines)):
        step, level = abs(baseline_of(line) - baseline_of(last)) / size, line[0].level
        if step > WIDEST_ROW_STEP or at - kept > 3 or _is_foreign(line, rows, box, size):
            break
        if not is_above and _is_new_header(line, rows):
            break
        is_ruled_off = bool(_long_rules(drawing, box, *sorted((level, last[0].level))))
        is_closed = is_closed or is_ruled_off
        room = min(abs(outside[at + 1][0].level - level), 2 * size) if at + 1 < len(outside) else 2 * size
        beyond = _long_rules(drawing, box, *sorted((level, level - room if is_above else level + room)))
        is_framed = any(abs(one.start - own.start) + abs(one.end - own.end) < 4 for one in beyond for own in own_rules)
        is_over_columns = is_above and line[0].left > fullest[-1][0].right
        is_inside = is_framed and (len(line) > 1 or is_over_columns or not is_closed)
        is_past_header = (
            is_above and len(lines[kept]) > 1 and not _has_figures(lines[kept]) and (step > 1.6 or at > kept)
        )
        is_row = not is_past_header and _count_aligned(line, fullest) >= max(2, 0.6 * len(line))
        may_be_heading = is_above and at == kept and (len(line) > 1 or not is_ruled_off)
        if is_inside or is_row or (may_be_heading and _is_upper_heading(line, last, fullest, step)):
            kept = at + 1
    return outside[:kept]


def grown(rows: list[TextRow], above: list[TextRow], below: list[TextRow], drawing: Drawing) -> list[TextRow]:
    """Adds the neighbouring lines that fit the columns, or that lie inside the table's rules."""
    before = _extension(rows, above[::-1], drawing, is_above=True)[::-1]
    return [*before, *rows, *_extension(rows, below, drawing, is_above=False)]


def _goes_on(upper: list[TextRow], lower: list[TextRow]) -> bool:
    """Whether the lines below a gap belong to the table above it."""
    above, below = ([line for line in part if len(line) > 1] for part in (upper, lower))
    if not any(map(_has_figures, above)) and _has_figures(below[0]) and len(above) < 5:
        return True
    fuller, other = sorted((_fullest(above), _fullest(below)), key=lambda lines: -len(lines[-1]))
    aligned = max(_count_aligned(line, fuller) for line in other)
    is_bold_header = all(phrase.is_bold for phrase in below[0]) and not _has_figures(below[0])
    is_new = _is_new_header(below[0], above) or (is_bold_header and len(below[0]) > len(_fullest(above)[-1]))
    return aligned >= max(2, 0.6 * len(other[-1])) and not is_new


def split_into_tables(rows: list[TextRow]) -> list[list[TextRow]]:
    """The layout model often makes one box of all that is in columns, such as an address and the invoice below it."""
    steps = sorted(baseline_of(below) - baseline_of(above) for above, below in pairwise(rows))
    if not steps:
        return [rows]
    gap = max(1.9 * size_of(rows), 1.2 * steps[len(steps) // 2])
    blocks = group_while(
        rows, lambda block, line: baseline_of(line) - baseline_of(block[-1]) < gap and not is_caption(line)
    )
    tables: list[list[TextRow]] = []
    between_tables: list[TextRow] = []
    for block in blocks:
        if is_caption(block[0]):
            tables.append([])
        if all(len(line) == 1 for line in block):
            between_tables += block
            continue
        if tables and tables[-1] and len(between_tables) < 4 and _goes_on(tables[-1], block):
            tables[-1] += between_tables + block
        else:
            tables.append(block)
        between_tables = []
    return [table for table in tables if table]


def _is_next_row(run: list[TextRow], stretch: list[TextRow]) -> bool:
    """`stretch` leads from the run's last line to the new one."""
    *_, line = stretch
    recent, between_rows = [each for each in run[-12:] if len(each) > 1][-4:], stretch[1:-1]
    is_near = all(baseline_of(b) - baseline_of(a) < WIDEST_ROW_STEP * b[0].size for a, b in pairwise(stretch))
    if not is_near or len(between_rows) > 4 or _is_new_header(line, recent) or _is_across(line, recent):
        return False
    aligned, across = _count_aligned(line, recent), [each for each in between_rows if _is_across(each, recent)]
    # The heading of a section runs across the columns too, but it is no sentence.
    if across and (
        len(across) > 2 or aligned < 3 or any(is_caption(each) or each[0].text.endswith(".") for each in across)
    ):
        return False
    return aligned >= max(2, len(line) / 2)


def aligned_runs(rows: list[TextRow]) -> list[list[TextRow]]:
    """Runs of lines whose phrases line up. A few lines without columns may lie between them."""
    runs: list[list[TextRow]] = []
    last = 0
    for at, row in enumerate(rows):
        if len(row) > 1:
            if runs and _is_next_row(runs[-1], rows[last : at + 1]):
                runs[-1] += rows[last + 1 : at + 1]
            else:
                runs.append([row])
            last = at
    return sorted((run for run in runs if len(run) > 1), key=len, reverse=True)
