"""Finds running headers and footers: what repeats along the top and the bottom of the pages, and the page number."""

from collections import defaultdict
from dataclasses import dataclass, field

from footnotes import may_start_note
from geometry import without
from model import Figure
from page_edges import MARGIN, Edge, edge_of
from page_numbers import LARGER, LONE_NUMBER, NAMED_NUMBER, SMALLER, find_page_number, with_page_number
from page_parts import PageParts
from text_lines import Line, raw_text

# In points: how far running text may shift from page to page, in a typed page and in a scan.
SHIFT, SHIFT_IN_SCAN = 3, 14
# Running text repeats within this many pages. Left and right pages often differ.
REACH = 2
# A row of running text has at most a left, a middle and a right part.
MAX_PARTS = 3


@dataclass
class Running:
    """The header or the footer of one page."""

    lines: list[Line] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)


def _neighbours(line: Line, edge: Edge, others: list[Edge]) -> list[tuple[int, str]]:
    """The text at the same height on nearby pages, each with how many pages later it comes."""
    shift, middle = SHIFT_IN_SCAN if edge.page.is_recognised else SHIFT, edge.middle(line)
    # On the first page of a chapter, the number may stand elsewhere.
    is_number = LONE_NUMBER.fullmatch(line.text) and any(each is line for each in edge.rows[0])
    return [
        (other.page.number - edge.page.number, raw_text(each.runs))
        for other in others
        for row in other.rows
        for each in row
        if (abs(other.middle(each) - middle) <= shift or (is_number and row is other.rows[0]))
        and abs(each.size - line.size) < 0.3 * line.size
    ]


def _is_artifact(line: Line) -> bool:
    return line.tag is not None and line.tag.kind == "Artifact"


def _repeats(line: Line, edge: Edge, neighbours: list[tuple[int, str]], body_size: float) -> bool:
    """Slides repeat their titles, and tagged content is content even where it repeats."""
    is_content = line.tag is not None or (edge.is_top and line.size > LARGER * body_size)
    if is_content and not (edge.is_outside(line) and line.size < 1.5 * body_size):
        return False
    words = raw_text(line.runs).split()
    return any(other.split() == words for _, other in neighbours)


def _judge_row(row: list[Line], edge: Edge, others: list[Edge], body_size: float) -> list[Line] | None:
    """Returns the row with its page number marked, or None if it is not running text."""
    # "12 Ibid." and "13 Ibid." on the next page would pass for a footer with a page number.
    has_words = any(character.isalpha() for line in row for character in line.text)
    if not edge.is_top and has_words and not edge.is_outside(row[0]) and may_start_note(row[0], edge.page):
        return None
    judged, has_number, known = [], False, 0
    for line in row:
        neighbours = _neighbours(line, edge, others)
        span = None if has_number else find_page_number(line, edge, neighbours, body_size)
        has_number |= span is not None
        judged.append(with_page_number(line, span) if span else line)
        known += bool(span) or _is_artifact(line) or _repeats(line, edge, neighbours, body_size)
    is_outside = edge.is_outside(row[0])
    # The rest of the row may name the chapter.
    is_set_apart = is_outside or all(line.size < SMALLER * body_size for line in row)
    is_named = any(NAMED_NUMBER.search(line.text) for line in row)
    is_counted = has_number and (is_named or (len(row) <= MAX_PARTS and (is_set_apart or row is edge.rows[0])))
    return judged if known == len(row) or is_counted or (is_outside and known >= len(row) / 2) else None


def _has_page_number(lines: list[Line]) -> bool:
    return any(run.is_page_number for line in lines for run in line.runs)


def _ends_band(edge: Edge, at: int, row: list[Line], body_size: float) -> bool:
    """The first lines of the body may repeat too, but the text goes on after them in the same way."""
    gap, has_number = edge.gaps[at], _has_page_number(row)
    is_numbered = has_number and any(NAMED_NUMBER.search(line.text) or LONE_NUMBER.fullmatch(line.text) for line in row)
    if all(map(_is_artifact, row)) or (is_numbered and at == 0):
        return True
    size, next_gap = row[0].size, edge.gaps[at + 1] if at + 1 < len(edge.gaps) else 0
    is_number = len(row) == 1 and LONE_NUMBER.fullmatch(row[0].text)
    if edge.is_outside(row[0]) and (is_number or size < SMALLER * min(body_size, edge.next_sizes[at])):
        return True
    is_wider = gap > 1.3 * next_gap or gap > 2 * size or is_number or abs(size - edge.next_sizes[at]) > 0.05 * size
    return bool(gap > (0.5 if edge.is_outside(row[0]) else 0.8) * min(body_size, size) and is_wider)


def _take_running(edge: Edge, others: list[Edge], body_size: float) -> Running:
    lines: list[Line] = []
    count, kept = 0, 0
    for at, row in enumerate(edge.rows):
        judged = _judge_row(row, edge, others, body_size)
        # Small print that differs from page to page may lie outside the running text.
        is_small_print = edge.is_outside(row[0]) and row[0].size <= body_size and not count
        if judged is None and not (is_small_print and at < 2):
            break
        lines += judged or row
        if judged and _ends_band(edge, at, judged, body_size):
            count, kept = at + 1, len(lines)
            if edge.gaps[at] > body_size and _has_page_number(lines) and edge.is_top:
                break
    taken = [line for row in edge.rows[:count] for line in row]
    if len(taken) == len(edge.page.lines) and not (edge.page.tables or edge.page.figures or others):
        return Running()
    edge.page.lines = without(edge.page.lines, taken)
    return Running(lines[:kept])


def _signature(line: Line, edge: Edge) -> tuple[str, int, int]:
    return line.text.strip(), round(edge.middle(line) / SHIFT), round(line.size)


def _take_known(edge: Edge, running: Running, known: set[tuple[str, int, int]]) -> None:
    """What is running text on other pages is so here too, even where the body stands close to it."""
    taken = {_signature(line, edge) for line in running.lines}
    for row in edge.rows:
        signatures = {_signature(line, edge) for line in row}
        if not signatures <= known or any(LONE_NUMBER.fullmatch(line.text) for line in row if signatures - taken):
            return
        if not signatures & taken:
            running.lines += row
            edge.page.lines = without(edge.page.lines, row)


def _logos(edge: Edge) -> list[Figure]:
    """The figures that lie further out than all of the body."""
    if not edge.page.figures:
        return []
    starts = (edge.depth(line.box.y0, line.box.y1)[0] + SHIFT for line in edge.page.lines)
    limit = min([MARGIN * edge.page.height, *starts])
    return [
        figure
        for figure in edge.page.figures
        if sum(edge.depth(figure.box[1], figure.box[3])) / 2 <= limit
        and figure.box[3] - figure.box[1] < MARGIN * edge.page.height
    ]


def take_running_text(pages: list[PageParts], body_size: float, *, is_top: bool) -> list[Running]:
    """Moves each page's header, or its footer, out of its lines and figures."""
    edges = [edge_of(page, is_top=is_top) for page in pages]
    found = []
    for at, edge in enumerate(edges):
        near = [other for other in edges[max(0, at - REACH) : at + REACH + 1] if other.page.number != edge.page.number]
        found.append(_take_running(edge, near, body_size))
    known = {_signature(line, edge) for edge, running in zip(edges, found, strict=True) for line in running.lines}
    for edge, running in zip(edges, found, strict=True):
        _take_known(edge, running, known)
    places: dict[tuple[tuple[int, ...], str | None], list[tuple[int, Figure]]] = defaultdict(list)
    for at, edge in enumerate(edges):
        for figure in _logos(edge):
            places[tuple(map(round, figure.box)), figure.path].append((at, figure))
    for uses in places.values():
        for at, figure in uses if len(uses) > 1 else []:
            found[at].figures.append(figure)
            pages[at].figures = [each for each in pages[at].figures if each is not figure]
    return found
