"""Joins the pieces of text that are drawn apart but read as one line."""

from dataclasses import replace

from bidi_order import is_right_to_left, starts_at_right
from geometry import box_of
from grouping import group_while
from markers import LONE_MARKER
from spans import bounds
from text_lines import Line

# In ems.
WIDEST_SPACE, FARTHEST_MARKER = 2.5, 4
LONGEST_MARKER = 9


def is_on_same_row(line: Line, other: Line) -> bool:
    one, two = line.box, other.box
    return bool(min(one.y1, two.y1) - max(one.y0, two.y0) > 0.6 * min(one.y1 - one.y0, two.y1 - two.y0))


def _gap(line: Line, other: Line) -> float:
    return float(max(other.box.x0 - line.box.x1, line.box.x0 - other.box.x1))


def _joined(first: Line, second: Line, *, is_tab: bool) -> Line:
    gap = "\t" if is_tab else "" if first.text.endswith(" ") else " "
    last = first.runs[-1]
    link = last.link if last.link == second.runs[0].link else None
    separator = replace(last, text=gap, script=0, link=link, is_struck=False, footnote=None, is_page_number=False)
    runs = [*first.runs, separator, *second.runs]
    before, after = first.parts or (box_of(first),), second.parts or (box_of(second),)
    parts = (*before, *after) if is_tab else (*before[:-1], bounds([before[-1], after[0]]), *after[1:])
    # A bullet's or a footnote label's baseline is often not that of the text.
    main = first if len(first.text.strip()) > 3 else second
    return replace(
        main,
        runs=[run for run in runs if run.text],
        box=first.box | second.box,
        origin=(first.origin[0], main.origin[1]),
        parts=parts if len(parts) > 1 else (),
        text_start=first.text_start,
    )


def _with_initial(initial: Line, lines: list[Line]) -> tuple[Line, Line] | None:
    """A drop capital is as tall as several lines, and begins the first of them."""
    beside = [
        line
        for line in lines
        if initial.size > 1.9 * line.size and -line.size < line.box.x0 - initial.box.x1 < 1.5 * line.size
        if initial.origin[1] - 0.8 * initial.size < line.origin[1] < initial.origin[1] + line.size / 2
    ]
    if len(beside) < 2:
        return None
    line = min(beside, key=lambda each: each.origin[1])
    letter = replace(line.runs[0], text=initial.text.strip())
    return line, replace(line, runs=[letter, *line.runs], box=line.box | (initial.box.x0, *box_of(line)[1:]))


def _with_marker(marker: Line, lines: list[Line]) -> tuple[Line, Line] | None:
    row = [line for line in lines if line is not marker and is_on_same_row(marker, line)]
    near = [line for line in row if _gap(marker, line) < FARTHEST_MARKER * line.size]
    after = [line for line in near if (line.box.x0 < marker.box.x0) == is_right_to_left(line.text)]
    if not after:
        return None
    line = min(after, key=lambda each: _gap(marker, each))
    # A number at the end of a justified line, or in a column of amounts, is nearer to the text before it.
    if any(_gap(marker, other) < min(_gap(marker, line), marker.size) for other in near):
        return None
    start = line.box.x1 if is_right_to_left(line.text) else line.box.x0
    return line, replace(_joined(marker, line, is_tab=False), text_start=start, block=line.block)


def attach_markers(lines: list[Line]) -> list[Line]:
    """Joins bullets, numbers and drop capitals to their text, so that they are not taken for a column."""
    current = list(lines)
    for piece in lines:
        if len(text := piece.text.strip()) > LONGEST_MARKER:
            continue
        is_initial = len(text) == 1 and text.isupper()
        if not (is_initial or LONE_MARKER.fullmatch(text)) or not any(line is piece for line in current):
            continue
        if found := (_with_initial if is_initial else _with_marker)(piece, current):
            current = [found[1] if line is found[0] else line for line in current if line is not piece]
    return current


def rows_of(lines: list[Line], is_in_right_to_left: bool) -> list[list[Line]]:
    """From the top, each in reading order."""
    from_top = sorted(lines, key=lambda line: line.box.y0 + line.box.y1)
    rows = group_while(from_top, lambda row, line: is_on_same_row(row[0], line) and is_on_same_row(row[-1], line))
    for row in rows:
        if len(row) > 1:
            is_reversed = starts_at_right([line.text for line in row], is_in_right_to_left)
            row.sort(key=lambda line: line.box.x0, reverse=is_reversed)
    return rows


def join_row(row: list[Line]) -> Line:
    """A wide gap, as between a label and its value, becomes a tab."""
    line = row[0]
    for piece in row[1:]:
        line = _joined(line, piece, is_tab=_gap(line, piece) > WIDEST_SPACE * piece.size)
    return line
