"""Finds the notes at the foot of a page, and ties each to the raised label that refers to it."""

import re
from collections.abc import Iterator

from bidi_order import is_right_to_left
from build_paragraphs import build_paragraphs, drop_start, text_of_lines
from geometry import box_around, box_of
from line_rows import is_on_same_row, join_row, rows_of
from model import Footnote
from page_parts import PageParts
from text_lines import Line, Run, raw_text
from wrapped_lines import ends_sentence

LABEL = re.compile(r"\d{1,3}|[*∗†‡§¶]{1,3}|[a-z]|[ivx]{2,4}")
STARTS_WITH_LABEL = re.compile(rf"\s*({LABEL.pattern})(?:[.)]?(?:\s+|$)|(?<=[\d*∗†‡])(?=[^\W\d]))")
# A fraction of the body's size.
SMALLER = 0.95
# In ems.
WIDEST_GAP, FARTHEST_RULE = 1.6, 2.5


def _references(page: PageParts) -> Iterator[tuple[Run, Line]]:
    for line in page.lines:
        yield from ((run, line) for run in line.runs[1:] if run.script > 0)
    for paragraph in (each for table in page.tables for cell in table.cells for each in cell.paragraphs):
        yield from ((run, paragraph.lines[0]) for run in paragraph.runs[1:] if run.script > 0 and paragraph.lines)


def _label_at_start(line: Line) -> str | None:
    first = next(run for run in line.runs if run.text.strip())
    if first.script > 0:
        return first.text.strip()
    match = STARTS_WITH_LABEL.match(raw_text(line.runs))
    return match[1] if match else None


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
    if any(line.size > 1.12 * size for line in lines):
        return False
    is_tagged = start.label == "footnote" or bool(start.tag and "Note" in start.tag.kind)
    is_raised = start.runs[0].script > 0 or start.size < 0.85 * size
    return (
        size < SMALLER * body_size
        or is_tagged
        or ((is_raised or top > page.height / 2) and _rule_above(start, page) is not None)
        or (is_raised and top > 0.7 * page.height)
    )


def _carried_over(first: Line, lines: list[Line], page: PageParts, body_size: float) -> list[Line]:
    """The rest of the previous page's last note stands between the rule and this page's first note."""
    left, top, right, _ = box_around(lines)
    above = [line for line in page.lines if line.box.y1 < top + 3 and line.box.x0 < right and line.box.x1 > left]
    rest: list[Line] = []
    for line in sorted(above, key=lambda each: -each.box.y0):
        if _rule_above(rest[-1] if rest else first, page) is not None or line.size >= SMALLER * body_size:
            break
        rest.append(line)
    return rest if rest and _rule_above(rest[-1], page) is not None else []


def take_footnotes(page: PageParts, body_size: float, previous: list[Footnote]) -> list[Footnote]:
    """Moves the notes out of the page's lines. `previous` are those of the page before, whose last may go on here."""
    references: dict[str, list[tuple[Run, Line]]] = {}
    for run, line in _references(page):
        if LABEL.fullmatch(run.text.strip()):
            references.setdefault(run.text.strip(), []).append((run, line))
    if not references:
        return []
    page_text = text_of_lines(page.lines)
    notes: list[Footnote] = []
    is_from_right = is_right_to_left(page_text)
    starts = [line for line in page.lines if _label_at_start(line) in references]
    for start in sorted(starts, key=lambda line: line.box.y0):
        if not any(line is start for line in page.lines):
            continue
        lines = _lines_from(start, page)
        taken = set(map(id, lines))
        uses = {label: [run for run, line in each if id(line) not in taken] for label, each in references.items()}
        if not uses.get(_label_at_start(start) or "") or not _is_foot(start, lines, page, body_size):
            continue
        groups: list[tuple[str, list[Line]]] = []
        for row in rows_of(lines, is_from_right):
            label, line = _label_at_start(row[0]) or "", join_row(row)
            last = groups[-1][1][-1] if groups else None
            is_set_apart = (
                not last or len(row) > 1 or row[0].runs[0].script > 0 or ends_sentence(last.text) or not label.isalpha()
            )
            if uses.get(label) and is_set_apart and all(label != known for known, _ in groups):
                groups.append((label, [line]))
            elif (
                last
                and line.box.y0 - last.box.y1 < WIDEST_GAP * line.size
                and not (label and row[0].runs[0].script > 0)
            ):
                groups[-1][1].append(line)
            else:
                # This and all below it are no part of a note.
                taken -= {id(each) for each in lines if each.box.y1 > (line.box.y0 + line.box.y1) / 2}
                break
        earlier = (notes or previous)[-1:]
        if groups and earlier and (rest := _carried_over(start, lines, page, body_size)):
            paragraphs = build_paragraphs([join_row(row) for row in rows_of(rest, is_from_right)], page_text)
            paragraphs[0].is_continuation = not ends_sentence(raw_text(earlier[0].paragraphs[-1].runs))
            earlier[0].paragraphs += paragraphs
            taken |= set(map(id, rest))
        for label, rows in groups:
            paragraphs = build_paragraphs(rows, page_text)
            first = paragraphs[0]
            if not first.marker:
                printed = re.match(rf"\s*{re.escape(label)}(?:[.)](?=\s))?\s*", raw_text(first.runs))
                first.runs = drop_start(first.runs, printed.end() if printed else 0)
            first.role, first.marker, first.level = "body", None, 0
            notes.append(Footnote(label, [paragraph for paragraph in paragraphs if paragraph.runs] or [first]))
            references.pop(label)
            uses[label][0].footnote = label
        page.lines = [line for line in page.lines if id(line) not in taken]
    order = {run.footnote: at for at, (run, _) in enumerate(_references(page)) if run.footnote}
    return sorted(notes, key=lambda note: order.get(note.label, 0))
