"""Finds the notes at the foot of a page, and ties each to the raised label that refers to it."""

import re
from collections.abc import Iterator
from itertools import takewhile

from bidi_order import is_right_to_left
from build_paragraphs import build_paragraphs, drop_start, text_of_lines
from geometry import box_around, box_of, without
from line_rows import is_on_same_row, join_row, rows_of
from model import Footnote
from page_parts import PageParts
from text_lines import Line, Run, raw_text
from wrapped_lines import ends_sentence

LABEL = re.compile(r"\d{1,3}|[*∗†‡§¶]{1,3}|[a-z]|[ivx]{2,4}")
STARTS_WITH_LABEL = re.compile(rf"\s*\(?({LABEL.pattern})(?:[.)]?(?:\s+|$)|(?<=[\d*∗†‡])(?=[^\W\d]))")
BEFORE_EXPONENT = re.compile(r"(?:\d|\b(?:[a-zA-Z]|[kcm]m|ft))$")
# A fraction of the body's size.
SMALLER = 0.95
# In ems.
WIDEST_GAP, FARTHEST_RULE = 1.6, 2.5


def _references(page: PageParts) -> Iterator[tuple[Run, Line]]:
    for line in page.lines:
        yield from ((run, line) for run in line.runs if run.script > 0 and run is not _first_run(line))
    for paragraph in (each for table in page.tables for cell in table.cells for each in cell.paragraphs):
        yield from ((run, paragraph.lines[0]) for run in paragraph.runs[1:] if run.script > 0 and paragraph.lines)


def _starts_raised(line: Line) -> bool:
    return _first_run(line).script > 0


def _first_run(line: Line) -> Run:
    """Some houses put a raised label in brackets."""
    return next((run for run in line.runs if run.text.strip(" (")), line.runs[0])


def _label_at_start(line: Line) -> str | None:
    if _starts_raised(line):
        return _first_run(line).text.strip()
    match = STARTS_WITH_LABEL.match(raw_text(line.runs))
    return match[1] if match else None


def may_start_note(line: Line, page: PageParts) -> bool:
    label = _label_at_start(line)
    return label is not None and any(run.text.strip() == label for run, _ in _references(page))


def _rule_above(line: Line, page: PageParts) -> float | None:
    left, top, right, _ = box_of(line)
    reach = FARTHEST_RULE * line.size
    near = (
        y for x0, y, x1, _ in page.rules if top - reach < y < top + 2 and min(abs(x0 - left), abs(x1 - right)) < reach
    )
    return max(near, default=None)


def _lines_from(start: Line, page: PageParts) -> list[Line]:
    """The line and everything under it in its column. A label that stands apart takes the text beside it."""
    first = [start]
    if len(start.text.strip()) <= 4:
        row = (line for line in page.lines if line is not start and is_on_same_row(start, line))
        first += [line for line in row if max(line.box.x0 - start.box.x1, start.box.x0 - line.box.x1) < 4 * line.size]
    left, top, right, _ = box_around(first)
    below = [line for line in page.lines if (line.box.y0 + line.box.y1) / 2 > top]
    for _ in range(2):
        left, _, right, _ = box_around(line for line in below if line.box.x0 <= right and line.box.x1 >= left)
    return [line for line in below if line.box.x0 <= right and line.box.x1 >= left]


def _is_foot(start: Line, lines: list[Line], page: PageParts, body_size: float) -> bool:
    left, top, right, _ = box_around(lines)
    boxes = [table.box for table in page.tables] + [figure.box for figure in page.figures]
    if any(top < y0 < 0.85 * page.height and x0 < right and x1 > left for x0, y0, x1, _ in boxes):
        return False
    size = max(line.size for line in lines if line is start or is_on_same_row(start, line))
    # The notes of a table stay with it.
    is_under_table = any(0 < top + 3 - table.box[3] < 2 * size for table in page.tables)
    if any(line.size > 1.12 * size for line in lines) or (is_under_table and _rule_above(start, page) is None):
        return False
    if size < SMALLER * body_size or start.label == "footnote" or (start.tag and "Note" in start.tag.kind):
        return True
    is_raised = _starts_raised(start) or start.size < 0.85 * size
    if _rule_above(start, page) is not None:
        return is_raised or top > page.height / 2
    return is_raised and top > 0.7 * page.height


def _rows(lines: list[Line], page_text: str) -> list[list[Line]]:
    return rows_of(lines, is_right_to_left(page_text))


def _take_rest(page: PageParts, body_size: float, note: Footnote) -> None:
    """The rest of a long note stands on the next page, under a short rule, with nothing but small print below."""
    for left, top, right, _ in sorted(page.rules, key=lambda rule: -rule[1]):
        below = [line for line in page.lines if line.box.y1 > top and line.box.x0 <= right and line.box.x1 >= left]
        if not below or top < page.height / 3 or any(line.size >= SMALLER * body_size for line in below):
            continue
        first, last = min(below, key=lambda line: line.box.y0), note.paragraphs[-1]
        is_unfinished = not ends_sentence(raw_text(last.runs))
        is_same_size = abs(first.size - last.lines[-1].size) < 0.3
        if is_same_size and _rule_above(first, page) is not None and is_unfinished and not _starts_raised(first):
            lines, page_text = _lines_from(first, page), text_of_lines(page.lines)
            paragraphs = build_paragraphs([join_row(row) for row in _rows(lines, page_text)], page_text)
            paragraphs[0].is_continuation = True
            note.paragraphs += paragraphs
            page.lines = without(page.lines, lines)
        return


def _split_notes(rows: list[list[Line]], labels: set[str]) -> dict[str, list[list[Line]]]:
    """Each note's rows, by its label. It stops at the first row that is no part of a note."""
    notes: dict[str, list[list[Line]]] = {}
    current: list[list[Line]] = []
    for row in rows:
        label, is_raised = _label_at_start(row[0]) or "", _starts_raised(row[0])
        last = current[-1][-1] if current else None
        is_set_apart = not last or len(row) > 1 or is_raised or ends_sentence(last.text) or not label.isalpha()
        if label in labels and label not in notes and is_set_apart:
            current = notes[label] = [row]
        elif last and row[0].box.y0 - last.box.y1 < WIDEST_GAP * last.size and not (label and is_raised):
            current.append(row)
        else:
            break
    return notes


def _footnote(label: str, rows: list[list[Line]], page_text: str) -> Footnote:
    first, *rest = build_paragraphs([join_row(row) for row in rows], page_text)
    printed = re.match(rf"[\s(]*{re.escape(label)}(?: ?\)|\.(?=\s))?\s*", raw_text(first.runs))
    first.runs = drop_start(first.runs, printed.end() if printed else 0) or first.runs
    first.role = "body"
    return Footnote(label, [first, *rest])


def take_footnotes(page: PageParts, body_size: float, previous: list[Footnote]) -> list[Footnote]:
    """Moves the notes out of the page's lines. `previous` are those of the page before, whose last may go on here."""
    references = [(run, line) for run, line in _references(page) if LABEL.fullmatch(run.text.strip())]
    labels = {run.text.strip() for run, _ in references}
    notes: dict[str, Footnote] = {}
    starts = [line for line in page.lines if _label_at_start(line) in labels] if labels else []
    for start in sorted(starts, key=lambda line: line.box.y0):
        if not any(line is start for line in page.lines):
            continue
        lines, page_text = _lines_from(start, page), text_of_lines(page.lines)
        inside = set(map(id, lines))
        uses = [run for run, line in references if id(line) not in inside and run.text.strip() not in notes]
        if not _is_foot(start, lines, page, body_size):
            continue
        for label, rows in _split_notes(_rows(lines, page_text), {run.text.strip() for run in uses}).items():
            notes[label] = _footnote(label, rows, page_text)
            _likeliest(
                [(run, line) for run, line in references if any(run is use for use in uses)], label
            ).footnote = label
            page.lines = without(page.lines, (line for row in rows for line in row))
    if previous:
        _take_rest(page, body_size, previous[-1])
    return [notes[run.footnote] for run, _ in references if run.footnote]


def _likeliest(references: list[tuple[Run, Line]], label: str) -> Run:
    """The same raised digit may also be an exponent, as in "m²". A reference follows a word or a punctuation mark."""

    def is_exponent(reference: tuple[Run, Line]) -> bool:
        run, line = reference
        return bool(BEFORE_EXPONENT.search(raw_text(takewhile(lambda each: each is not run, line.runs))))

    return min((each for each in references if each[0].text.strip() == label), key=is_exponent)[0]
