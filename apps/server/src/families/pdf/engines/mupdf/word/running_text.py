"""Lays out headers and footers."""

from dataclasses import dataclass
from itertools import combinations

from glyphs import Box
from model import Block, Figure

from word.content import Drawing, Item, Picture, edge_paragraph, height_of, paragraphs_in
from word.flow import PageFlow
from word.geometry import Frame, is_level
from word.page_setup import PageGroup, covers_running_text

# The room for a header or footer that has no text. Word processors give it an empty line.
EMPTY_PART = 30


@dataclass
class RunningText:
    header: list[Item]
    footer: list[Item]
    # The shapes and backdrops that have moved from the pages into the header.
    artwork: list[Drawing]
    # The room that they leave for the page's text.
    top: float
    bottom: float


def _above_text(group: PageGroup, kind: str) -> list[Block]:
    """A header that reaches down beside the text would push the text down, so such parts are set apart."""
    blocks, top = group.models[kind].header, group.reach[kind].top
    return [block for block in blocks if not isinstance(block, Figure) and block.box[3] < top + 2]


def _below_text(group: PageGroup, kind: str) -> list[Block]:
    blocks, bottom = group.models[kind].footer, group.reach[kind].bottom
    return [block for block in blocks if not isinstance(block, Figure) and block.box[1] > bottom - 2]


def header_top(group: PageGroup) -> float:
    tops = [block.box[1] - 1 for kind in group.models for block in _above_text(group, kind)]
    return max(min(tops, default=group.top - EMPTY_PART), 0)


def footer_bottom(group: PageGroup) -> float:
    height = group.pages[0].height
    bottoms = [block.box[3] for kind in group.models for block in _below_text(group, kind)]
    return min(max(bottoms, default=group.bottom + EMPTY_PART), height)


def _is_beside_stack(block: Block, blocks: list[Block]) -> bool:
    beside = [other.box for other in blocks if other is not block and is_level(other.box, block.box)]
    return any(not is_level(one, other) for one, other in combinations(beside, 2))


def _part(
    blocks: list[Block], flowing: list[Block], style: str, frame: Frame, top: float, flow: PageFlow
) -> list[Item]:
    flowing = [block for block in flowing if not _is_beside_stack(block, flowing)]
    items = flow.column(sorted(flowing, key=lambda block: (round(block.box[3] / 6), block.box[0])), frame, top)
    for block in blocks:
        if not any(block is each for each in flowing):
            flow.set_apart(block)
    for paragraph in paragraphs_in(items):
        paragraph.style, paragraph.is_continuation = style, False
    if (floating := flow.take_floating()) or items:
        edge_paragraph(items, -1).content += floating
    return items


def _running_artwork(group: PageGroup, kind: str) -> list[Drawing]:
    """What every page has around its text. It must be in the header too, since a page's own drawings cover that."""
    model, reach = group.models[kind], group.reach[kind]
    pages = [page for at, page in enumerate(group.pages) if group.kind_at(at) == kind]

    def is_running(box: Box) -> bool:
        is_outside = box[3] <= reach.top or (box[1] >= reach.bottom and len(pages) > 1)
        return is_outside or covers_running_text(box, model)

    shapes = [each for each in model.shapes if is_running(each.box) and all(each in page.shapes for page in pages)]
    backdrops = [each for each in model.backdrops if is_running(each.box) and all(each in x.backdrops for x in pages)]
    return [*shapes, *(Picture(each, "behind") for each in backdrops)] if model.header or model.footer else []


def running_text(group: PageGroup, kind: str, frame: Frame, flow: PageFlow) -> RunningText:
    page, top, bottom = group.models[kind], header_top(group), footer_bottom(group)
    above, below = _above_text(group, kind), _below_text(group, kind)
    header = _part(page.header, above, "Header", frame, top, flow)
    footer_top = min((block.box[1] for block in below), default=bottom)
    footer = _part(page.footer, below, "Footer", frame, footer_top, flow)
    if below and (gap := bottom - max(block.box[3] for block in below)) > 2:
        edge_paragraph(footer, -1).after = round(gap)
    artwork = _running_artwork(group, kind)
    # Some rules have become the borders of paragraphs.
    if drawn := [each for each in artwork if isinstance(each, Picture) or id(each) in flow.looks.shapes]:
        edge_paragraph(header, 0).content[:0] = drawn
    return RunningText(
        header, footer, artwork, max(group.top, top + height_of(header)), min(group.bottom, bottom - height_of(footer))
    )
