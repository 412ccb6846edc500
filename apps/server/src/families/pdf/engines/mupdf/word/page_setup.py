"""Groups pages that can share a Word section: their size, margins, header, footer and numbering."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from statistics import median, median_low
from typing import NamedTuple

from glyphs import Box
from markers import roman_value
from model import Block, Figure, Page, Paragraph
from spans import bounds
from walk import blocks_of

from word.geometry import Frame, notes_of, overlaps, paragraphs_of
from word.habits import BASELINE
from word.rows import pitch_of, rows_of

USUAL_MARGIN = 72
# Room below the lowest text, for differences between our estimate and Word's layout.
SLACK = 24


class Reach(NamedTuple):
    top: float
    bottom: float


@dataclass
class PageGroup:
    pages: list[Page]
    # The first page's number, and Word's name for its format.
    number: int
    number_format: str
    is_restarted: bool
    # The page whose header and footer stand for each of Word's kinds: "default", "even" and "first".
    models: dict[str, Page] = field(default_factory=dict)
    # How far the text reaches on the pages of each kind.
    reach: dict[str, Reach] = field(default_factory=dict)
    # The margins' places on the page.
    top: float = 0
    bottom: float = 0

    def kind_at(self, position: int) -> str:
        if position == 0 and "first" in self.models:
            return "first"
        return "even" if "even" in self.models and (self.number + position) % 2 == 0 else "default"


def _printed_number(page: Page) -> tuple[int, str] | None:
    runs = (run for each in paragraphs_of(page.header + page.footer) for run in each.runs if run.is_page_number)
    text = next((run.text.strip() for run in runs), "")
    if text.isdecimal():
        return int(text), "decimal"
    if not re.fullmatch("[ivxlcdm]+", text.lower()):
        return None
    return roman_value(text), "lowerRoman" if text.islower() else "upperRoman"


def covers_running_text(box: Box, page: Page) -> bool:
    return any(overlaps(box, block.box) for block in page.header + page.footer)


def _running_key(page: Page) -> Hashable:
    def key_of(block: Block) -> Hashable:
        if isinstance(block, Figure):
            return tuple(round(edge / 4) for edge in block.box)
        return "".join("#" if run.is_page_number else run.text for each in paragraphs_of([block]) for run in each.runs)

    def side_of(block: Block) -> int:
        return int(2.5 * (block.box[0] + block.box[2]) / page.width)

    texts = tuple(tuple((key_of(block), side_of(block)) for block in part) for part in (page.header, page.footer))
    shapes = tuple((each.box, each.fill) for each in page.shapes if covers_running_text(each.box, page))
    return texts, shapes, tuple(each.path for each in page.backdrops if covers_running_text(each.box, page))


def _extent(blocks: Sequence[Block]) -> Box:
    boxes = [row.box for block in blocks if isinstance(block, Paragraph) for row in rows_of(block)]
    boxes += [block.marker.box for block in blocks if isinstance(block, Paragraph) and block.marker]
    return bounds(boxes + [block.box for block in blocks if not isinstance(block, Paragraph)])


def _size_of(page: Page) -> tuple[int, int]:
    return round(page.width), round(page.height)


class PageSetup:
    def __init__(self, pages: list[Page]) -> None:
        numbers: list[tuple[int, str]] = []
        for page in pages:
            following = (numbers[-1][0] + 1, numbers[-1][1]) if numbers else (1, "decimal")
            numbers.append(_printed_number(page) or following)
        self._is_even = {id(page): number % 2 == 0 for page, (number, _) in zip(pages, numbers, strict=True)}
        # Programs add empty pages, or swap the sides, where an odd page has an even number.
        alternates = all((number - at) % 2 for at, (number, _) in enumerate(numbers))
        keys = [_running_key(page) for page in pages]
        alike = [sum(one == other for one, other in zip(keys, keys[step:], strict=False)) for step in (1, 2)]
        self.has_even_headers = alternates and alike[1] > alike[0]
        self._extents = {id(page): _extent(blocks) for page in pages if (blocks := [*blocks_of(page), *notes_of(page)])}
        self.has_mirrored_margins = alternates and self._are_mirrored(pages)
        by_size = defaultdict(list)
        for page in pages:
            by_size[_size_of(page)].append(page)
        self._frames = {size: self._common_frame(alike) for size, alike in by_size.items()}
        self.groups: list[PageGroup] = []
        for page, number in zip(pages, numbers, strict=True):
            self._add(page, *number)
        tops = {size: median_low(self._reach([page]).top for page in alike) for size, alike in by_size.items()}
        for group in self.groups:
            self._set_top_and_bottom(group, tops[_size_of(group.pages[0])])

    def _are_mirrored(self, pages: list[Page]) -> bool:
        measured = [(page, self._extents[id(page)]) for page in pages if id(page) in self._extents]
        odd, even = ([each for each in measured if self._is_even[id(each[0])] == side] for side in (False, True))
        if len(odd) < 2 or len(even) < 2:
            return False
        odd_left, even_left = (median(box[0] for _, box in side) for side in (odd, even))
        odd_right = median(page.width - box[2] for page, box in odd)
        return abs(odd_left - even_left) > 6 and abs(odd_right - even_left) < 6

    def _is_mirrored(self, page: Page) -> bool:
        return self.has_mirrored_margins and self._is_even[id(page)]

    def _common_frame(self, pages: list[Page]) -> Frame:
        width, lefts, rights = pages[0].width, [], []
        for page in pages:
            if text := [block for block in [*blocks_of(page), *notes_of(page)] if not isinstance(block, Figure)]:
                left, _, right, _ = _extent(text)
                lefts.append(width - right if self._is_mirrored(page) else left)
                rights.append(width - left if self._is_mirrored(page) else right)
        if not lefts:
            return Frame(min(USUAL_MARGIN, width / 8), width - min(USUAL_MARGIN, width / 8))
        left, right = sorted(lefts)[len(lefts) // 5], sorted(rights)[-1 - len(rights) // 5] + 1.5
        # Short or ragged lines don't reach the margin. It is most likely the same as on the other side.
        margin = min(left, width - right)
        if margin > 2 * USUAL_MARGIN:
            margin = USUAL_MARGIN
        has_prose = any(
            len(each.lines) > 3 for page in pages for each in blocks_of(page) if isinstance(each, Paragraph)
        )
        if not has_prose or width - right < left + 8:
            right = max(right, width - margin) if width - right > margin else right
        if not has_prose and left > 2 * USUAL_MARGIN:
            left = margin
        return Frame(max(left, 0), min(right, width))

    def margins_of(self, page: Page) -> Frame:
        """The frame of an odd page of this size."""
        return self._frames[_size_of(page)]

    def frame_of(self, page: Page) -> Frame:
        left, right = self.margins_of(page)
        return Frame(page.width - right, page.width - left) if self._is_mirrored(page) else Frame(left, right)

    def _add(self, page: Page, number: int, number_format: str) -> None:
        kind = "even" if self.has_even_headers and number % 2 == 0 else "default"
        group = self.groups[-1] if self.groups else None
        expected = (group.number + len(group.pages), group.number_format) if group else (1, "decimal")
        if group and expected == (number, number_format) and _size_of(group.pages[0]) == _size_of(page):
            model = group.models.setdefault(kind, page)
            is_alike = _running_key(model) == _running_key(page)
            # Only the first page may differ from the others of its kind.
            if not is_alike and model is group.pages[0] and len(group.pages) <= 1 + self.has_even_headers:
                group.models |= {"first": model, kind: page}
                is_alike = True
            if is_alike:
                group.pages.append(page)
                return
        self.groups.append(PageGroup([page], number, number_format, expected[0] != number, {kind: page}))

    def _reach(self, pages: list[Page]) -> Reach:
        extents = [self._extents[id(page)] for page in pages if id(page) in self._extents]
        top = min((box[1] for box in extents), default=pages[0].height / 4)
        return Reach(top, max((box[3] for box in extents), default=0))

    def _set_top_and_bottom(self, group: PageGroup, usual_top: float) -> None:
        pages, height, has_first = group.pages, group.pages[0].height, "first" in group.models
        group.reach = {kind: self._reach(pages[:1] if kind == "first" else pages[has_first:]) for kind in group.models}
        top, lowest = self._reach(pages)
        # Widely spaced lines start well above their letters.
        for first in (each for page in pages for each in blocks_of(page)[:1] if isinstance(each, Paragraph)):
            rows = rows_of(first)
            top = min(top, rows[0].baseline - BASELINE * (pitch_of(rows) or 0))
        group.top = min(max(min(top, usual_top) - 1, 0), height / 4)
        # Footnotes stand on the bottom margin, and would move down with it.
        slack = SLACK / 2 if any(page.footnotes for page in pages) else SLACK
        group.bottom = min(max(lowest + slack, height - min(group.top, USUAL_MARGIN)), height)
