"""Groups a page's glyphs into lines, in the order in which they were typed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from marks import Mark, is_unknown
from terms import UNKNOWN, fold

# In ems.
WORD_GAP, COLUMN_GAP, SAME_BASELINE = 0.17, 1.0, 0.5
HYPHENS = "-\u00ad\u2010\u2011¬"
RIGHT_TO_LEFT = re.compile("[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
# Over one letter for each glyph: L is a letter from the left, 1 a digit, R a letter from the right.
LEFT_TO_RIGHT_RUN = re.compile(r"L[^R]*[L1]|1(?:[1,]*1)?")
RIGHT_TO_LEFT_RUN = re.compile(r"R[^L]*R")


class Line:
    """Marks on one baseline, with no gap as wide as that between columns."""

    def __init__(self, marks: list[Mark], page: int, *, is_recognised: bool = False) -> None:
        self.marks, self.page, self.is_recognised = marks, page, is_recognised
        self.folded = fold(UNKNOWN if is_unknown(mark) else mark.text for mark in marks)
        self.text = "".join(mark.text for mark in marks)
        self.is_hyphenated = self.text.rstrip().endswith(tuple(HYPHENS))
        largest = max(marks, key=lambda mark: mark.size)
        self.size, self.direction = largest.size, (round(largest.dx, 1), round(largest.dy, 1))
        self.baseline = largest.y * largest.dx - largest.x * largest.dy
        starts = [mark.x * largest.dx + mark.y * largest.dy for mark in marks]
        self.start = min(starts)
        self.end = max(start + mark.width for start, mark in zip(starts, marks, strict=True))
        # The line that is drawn after this one.
        self.next: Line | None = None


def _along(mark: Mark) -> float:
    return mark.x * mark.dx + mark.y * mark.dy


def _runs(marks: list[Mark]) -> Iterator[list[Mark]]:
    run: list[Mark] = []
    for mark in marks:
        if run:
            last = run[-1]
            x, y, size = mark.x - last.x, mark.y - last.y, max(mark.size, last.size)
            along, up = x * last.dx + y * last.dy, y * last.dx - x * last.dy
            is_near = -mark.width - COLUMN_GAP * size <= along <= last.width + COLUMN_GAP * size
            if not is_near or abs(up) > SAME_BASELINE * size or mark.dx * last.dx + mark.dy * last.dy < 0.9:
                yield run
                run = []
        run.append(mark)
    if run:
        yield run


def _with_gaps(marks: list[Mark]) -> list[Mark]:
    """Adds a thin space where glyphs stand apart, and leaves out a glyph that is printed over itself to look bold."""
    spaced, last = [marks[0]], marks[0]
    for mark in marks[1:]:
        along = (mark.x - last.x) * last.dx + (mark.y - last.y) * last.dy
        if mark.text == last.text and abs(along) < 0.3 * mark.width:
            continue
        if along - last.width > WORD_GAP * mark.size and not (mark.text.isspace() or last.text.isspace()):
            x, y = last.point(1, 0)
            spaced.append(last._replace(text="\u2009", x=x, y=y, width=0, order=-1))
        spaced.append(mark)
        if mark.width or not last.width:
            last = mark
    return spaced


def _class_of(mark: Mark) -> str:
    if RIGHT_TO_LEFT.search(mark.text):
        return "R"
    return "L" if mark.text.isalpha() else "1" if mark.text.isdigit() else " " if mark.text.isspace() else ","


def _with_runs_reversed(marks: list[Mark], runs: re.Pattern[str]) -> list[Mark]:
    ordered = list(marks)
    for run in runs.finditer("".join(map(_class_of, marks))):
        ordered[run.start() : run.end()] = reversed(marks[run.start() : run.end()])
    return ordered


def _readings(run: list[Mark]) -> list[list[Mark]]:
    """A line with both directions does not say which one it starts in, so it is read in both."""
    if not RIGHT_TO_LEFT.search("".join(mark.text for mark in run)):
        return [_with_gaps(run)]
    seen = _with_gaps(sorted(run, key=_along))
    from_right = _with_runs_reversed(seen[::-1], LEFT_TO_RIGHT_RUN)
    if "L" not in map(_class_of, seen):
        return [from_right]
    return [from_right, _with_runs_reversed(seen, RIGHT_TO_LEFT_RUN)]


def _rejoined(runs: list[list[Mark]]) -> Iterator[list[Mark]]:
    """Lines whose parts are not drawn one after the other."""
    rows: dict[tuple[float, float, int], list[list[Mark]]] = defaultdict(list)
    for run in runs:
        first = run[0]
        rows[round(first.dx, 2), round(first.dy, 2), round(first.y * first.dx - first.x * first.dy)].append(run)
    for row in rows.values():
        if len(row) > 1:
            joined = list(_runs(sorted((mark for run in row for mark in run), key=_along)))
            yield from (run for run in joined if run not in row)


def chained(lines: list[Line]) -> list[Line]:
    for line, following in pairwise(lines):
        line.next = following
    return lines


def lines_of(marks: list[Mark], page: int) -> list[Line]:
    runs = list(_runs(marks))
    drawn = [[Line(reading, page) for reading in _readings(run)] for run in runs]
    others = [line for readings in drawn for line in readings[1:]]
    others += [Line(reading, page) for run in _rejoined(runs) for reading in _readings(run)]
    lines = chained([readings[0] for readings in drawn if readings[0].folded.letters])
    return lines + [line for line in others if line.folded.letters]
