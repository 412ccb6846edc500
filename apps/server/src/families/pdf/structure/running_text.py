"""Finds running headers and footers: what repeats along the top and the bottom of the pages, and the page number."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace

from geometry import box_of
from line_rows import rows_of
from markers import roman_value
from model import Figure
from page_parts import PageParts
from text_lines import Line, Run, raw_text
from wrapped_lines import is_bold

# Fractions of the page's height: where running text may lie, and where little else does.
MARGIN, OUTER_MARGIN = 0.15, 0.075
MAX_ROWS = 6
# In points: how far running text may shift from page to page, in a typed page and in a scan.
SHIFT, SHIFT_IN_SCAN = 3, 14
# Running text repeats within this many pages. Left and right pages often differ.
REACH = 2
# Text that is this much larger than the body is a title.
LARGER = 1.15
NUMBER = re.compile(r"(?<!\d)\d{1,5}(?!\d)|^\W*\b([ivx]{1,6}|[IVX]{1,6})\b\W*$")
PAGE_WORD = (
    r"\b(?:page|pg|p|seite|s|pagina|página|pág|side|sida|sivu|strona|strana|blz|стр|страница|sayfa|صفحة|עמוד)\b\.?|第"
)
NAMED_NUMBER = re.compile(rf"(?:{PAGE_WORD})\s*:?\s*(\d{{1,5}})(?![.,]?\d)", re.IGNORECASE)
LONE_NUMBER = re.compile(r"[\s\-–—|\[(]*(\d{1,4}|[ivx]{1,6})(?:\s*(?:/|of|von|de|sur|di|van)\s*\d{1,4})?[\s\-–—|\])]*")


@dataclass
class Running:
    """The header or the footer of one page."""

    lines: list[Line] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)


@dataclass
class _Edge:
    """The rows along the top or the bottom of a page, from the outside in. Depths are measured from that edge."""

    page: PageParts
    is_top: bool
    rows: list[list[Line]]
    # The white space after each row.
    gaps: list[float]

    def depth(self, top: float, bottom: float) -> tuple[float, float]:
        return (top, bottom) if self.is_top else (self.page.height - bottom, self.page.height - top)

    def middle(self, line: Line) -> float:
        return sum(self.depth(line.box.y0, line.box.y1)) / 2


def _edge(page: PageParts, is_top: bool) -> _Edge:
    edge, limit = _Edge(page, is_top, [], []), MARGIN * page.height
    depths = [(edge.depth(line.box.y0, line.box.y1), line) for line in page.lines]
    tables = [edge.depth(table.box[1], table.box[3])[0] for table in page.tables]
    limit = min([limit, *tables])
    rows = rows_of([line for (near, far), line in depths if (near + far) / 2 < limit], False)
    edge.rows = (rows if is_top else rows[::-1])[:MAX_ROWS]
    for row in edge.rows:
        end = max(edge.depth(line.box.y0, line.box.y1)[1] for line in row)
        after = max(map(edge.middle, row)) + 1
        starts = [near for (near, far), _ in depths if (near + far) / 2 > after]
        edge.gaps.append(min([*starts, *tables, page.height]) - end)
    return edge


def pattern_of(text: str) -> str:
    return "".join(NUMBER.sub("#", text).split()).lower()


def _numbers(text: str) -> list[tuple[int, tuple[int, int]]]:
    return [(roman_value(m[1]), m.span(1)) if m[1] else (int(m[0]), m.span()) for m in NUMBER.finditer(text)]


def _with_page_number(line: Line, span: tuple[int, int]) -> Line:
    runs: list[Run] = []
    at = 0
    for run in line.runs:
        start, end = (min(max(each - at, 0), len(run.text)) for each in span)
        parts = ((run.text[:start], False), (run.text[start:end], True), (run.text[end:], False))
        runs += [replace(run, text=text, is_page_number=is_number) for text, is_number in parts if text]
        at += len(run.text)
    return replace(line, runs=runs)


def _neighbours(line: Line, edge: _Edge, others: list[_Edge]) -> list[tuple[int, str]]:
    """The text at the same height on nearby pages, each with how many pages later it comes."""
    shift, middle = SHIFT_IN_SCAN if edge.page.is_recognised else SHIFT, edge.middle(line)
    return [
        (other.page.number - edge.page.number, raw_text(each.runs))
        for other in others
        for row in other.rows
        for each in row
        if abs(other.middle(each) - middle) <= shift and abs(each.size - line.size) < 0.3 * line.size
    ]


def _page_number(
    line: Line, edge: _Edge, neighbours: list[tuple[int, str]], body_size: float
) -> tuple[int, int] | None:
    text = raw_text(line.runs)
    is_outside = edge.middle(line) < OUTER_MARGIN * edge.page.height
    lone, named = LONE_NUMBER.fullmatch(text), NAMED_NUMBER.search(text)
    # "Exercise 3" may well be the heading of page 3.
    is_like_heading = edge.is_top and (
        line.size > LARGER * body_size or not (is_outside or line.size < 0.95 * body_size)
    )
    if is_like_heading and not (lone or named):
        return None
    pattern, numbers = pattern_of(text), _numbers(text)
    for at, (value, span) in enumerate(numbers):
        is_at_end = not text[: span[0]].strip() or not text[span[1] :].strip()
        for distance, other in neighbours:
            others = [each for each, _ in _numbers(other)]
            if pattern == pattern_of(other) and len(others) == len(numbers):
                changed = [index for index, (each, _) in enumerate(numbers) if others[index] != each]
                # An invoice's number may rise by one on each page too.
                is_plausible = (
                    lone or named or abs(value - edge.page.number) < 50 or (is_at_end and is_outside and value < 1000)
                )
                if others[at] == value + distance and is_plausible and (len(changed) == 1 or is_outside):
                    return span
            elif (
                is_at_end
                and (is_outside or lone)
                and value + distance in others[:1] + others[-1:]
                and len(numbers) <= 3
            ):
                return span
    if named and len(text) < 120 and (is_outside or int(named[1]) == edge.page.number) and len(named[0]) > 4:
        return named.span(1)
    is_own = lone and (lone[1] == str(edge.page.number) or is_outside) and line.size <= LARGER * body_size
    return lone.span(1) if lone and is_own else None


def _judge_row(row: list[Line], edge: _Edge, others: list[_Edge], body_size: float) -> list[Line] | None:
    """Returns the row with its page number marked, or None if it is not running text."""
    judged, has_number, repeated = [], False, 0
    for line in row:
        neighbours = _neighbours(line, edge, others)
        span = None if has_number else _page_number(line, edge, neighbours, body_size)
        has_number |= span is not None
        judged.append(_with_page_number(line, span) if span else line)
        text = raw_text(line.runs).split()
        is_title = (
            edge.is_top
            and edge.middle(line) > OUTER_MARGIN * edge.page.height
            and (line.size > LARGER * body_size or (is_bold(line) and len(row) > 2))
        )
        is_marked = line.tag is not None and line.tag.kind == "Artifact"
        is_content = line.tag is not None and not is_marked and edge.middle(line) > OUTER_MARGIN * edge.page.height
        repeated += is_marked or (
            not is_title and not is_content and any(other.split() == text for _, other in neighbours)
        )
    is_outside = edge.middle(row[0]) < OUTER_MARGIN * edge.page.height
    is_named = any(NAMED_NUMBER.search(line.text) for line in row)
    is_small = all(line.size < 0.95 * body_size for line in row)
    is_counted = has_number and (len(row) == repeated + 1 or is_named or (len(row) <= 3 and (is_outside or is_small)))
    return judged if repeated == len(row) or is_counted or (is_outside and repeated >= len(row) / 2) else None


def _take_running(edge: _Edge, others: list[_Edge], body_size: float) -> Running:
    judged = [_judge_row(row, edge, others, body_size) for row in edge.rows]
    count = 0
    for at, (row, gap) in enumerate(zip(edge.rows, edge.gaps, strict=True)):
        is_outside = edge.middle(row[0]) < OUTER_MARGIN * edge.page.height
        if judged[at] is None and not (is_outside and any(judged[at + 1 :]) and row[0].size <= body_size):
            break
        # The first line of the body may repeat too, but the next line follows it closely.
        is_marked = all(line.tag and line.tag.kind == "Artifact" for line in row)
        if judged[at] and (is_marked or gap > (0.25 if is_outside else 0.9) * min(body_size, row[0].size)):
            count = at + 1
    taken = {id(line) for row in edge.rows[:count] for line in row}
    if len(taken) == len(edge.page.lines) and not (edge.page.tables or edge.page.figures) and not others:
        return Running()
    edge.page.lines = [line for line in edge.page.lines if id(line) not in taken]
    return Running([line for row, marked in zip(edge.rows[:count], judged, strict=False) for line in marked or row])


def _logos(edge: _Edge) -> dict[tuple[int, ...], Figure]:
    starts = [edge.depth(*box_of(line)[1::2])[0] for line in edge.page.lines]
    limit = min([MARGIN * edge.page.height, *(start + SHIFT for start in starts)]) if edge.page.figures else 0
    figures = (each for each in edge.page.figures if edge.depth(each.box[1], each.box[3])[1] <= limit)
    return {tuple(round(side) for side in figure.box): figure for figure in figures}


def take_running_text(pages: list[PageParts], body_size: float, *, is_top: bool) -> list[Running]:
    """Moves each page's header, or its footer, out of its lines and figures."""
    edges = [_edge(page, is_top) for page in pages]
    found = []
    for at, edge in enumerate(edges):
        near = [other for other in edges[max(0, at - REACH) : at + REACH + 1] if other.page.number != edge.page.number]
        found.append(_take_running(edge, near, body_size))
    places: dict[tuple[tuple[int, ...], str | None], list[tuple[int, Figure]]] = defaultdict(list)
    for at, edge in enumerate(edges):
        for place, figure in _logos(edge).items() if edge.page.figures else ():
            places[place, figure.path].append((at, figure))
    for uses in places.values():
        for at, figure in uses if len(uses) > 1 else []:
            found[at].figures.append(figure)
            pages[at].figures = [each for each in pages[at].figures if each is not figure]
    return found
