"""Lays out a page: its bands of columns, its footnotes and what floats on it. Nothing may spill over."""

from dataclasses import dataclass

from grouping import group_while
from model import Column, Figure, Page, Paragraph, Section
from spans import bounds

from word.content import (
    Drawing,
    Item,
    Picture,
    WordParagraph,
    WordTable,
    edge_paragraph,
    footnotes_in,
    height_of,
    paragraphs_in,
)
from word.flow import PageFlow
from word.geometry import Frame, is_level, shared_width
from word.rows import rows_of

# The height of the line above the footnotes, with its space.
SEPARATOR = 6
SAFETY = 3
# Rules make a table's rows a little higher than they are set.
ROW_SAFETY = 0.15
SMALLEST_GAP = 4


@dataclass
class Band:
    # In reading order.
    frames: list[Frame]
    columns: list[list[Item]]


@dataclass
class PageLayout:
    bands: list[Band]
    floating: list[Drawing]


def _is_one_row(section: Section) -> bool:
    blocks = [block for column in section.columns for block in column.blocks]
    return all(
        isinstance(block, Paragraph) and len(rows_of(block)) == 1 and is_level(block.box, blocks[0].box)
        for block in blocks
    )


def _bands_of(page: Page, flow: PageFlow) -> list[list[Column]]:
    """Columns of one line each are better set with tabs, and pictures need no column. Bands of one are joined."""
    bands: list[list[Column]] = []
    for section in page.sections:
        columns = [column for column in section.columns if column.blocks]
        with_text = [each for each in columns if not all(isinstance(block, Figure) for block in each.blocks)]
        if len(with_text) > 1 and not _is_one_row(section):
            pictures = [block for each in columns if not any(each is x for x in with_text) for block in each.blocks]
            for picture in pictures:
                flow.set_apart(picture)
            bands.append(with_text)
            continue
        if bands and len(bands[-1]) == 1:
            columns = [*bands.pop(), *columns]
        if columns:
            blocks = [block for column in columns for block in column.blocks]
            bands.append([Column(bounds([column.box for column in columns]), blocks)])
    return bands


def _frames_of(columns: list[Column], page_frame: Frame) -> list[Frame]:
    if len(columns) == 1:
        return [page_frame]
    boxes = sorted(bounds([block.box for block in column.blocks]) for column in columns)
    lefts = [page_frame.left, *(box[0] for box in boxes[1:])]
    rights = [min(box[2] + 1.5, left - SMALLEST_GAP) for box, left in zip(boxes, lefts[1:], strict=False)]
    # Ragged columns are as wide as the widest, if they start at even distances.
    width = page_frame.right - lefts[-1]
    even = [left + width for left in lefts[:-1]]
    if all(right - 3 < end < left - SMALLEST_GAP for right, end, left in zip(rights, even, lefts[1:], strict=True)):
        rights = even
    ends = [*rights, page_frame.right]
    frames = [Frame(left, max(right, left + 12)) for left, right in zip(lefts, ends, strict=True)]
    return frames[::-1] if columns[0].box[0] > columns[-1].box[0] else frames


def _add_footnotes(page: Page, band: Band, flow: PageFlow, placed: set[int]) -> None:
    for frame, items in zip(band.frames, band.columns, strict=True):
        for text in (text for paragraph in paragraphs_in(items) for text in paragraph.texts if text.label):
            note = next((each for each in page.footnotes if each.label == text.label and id(each) not in placed), None)
            if note is None or not note.paragraphs:
                continue
            placed.add(id(note))
            left, top, right, _ = bounds([paragraph.box for paragraph in note.paragraphs])
            text.footnote = flow.footnote(note.paragraphs, Frame(left, max(right + 1.5, left + frame.width)))
            # Word draws its own rule above the notes.
            for rule in flow.looks.rules_between(top - 60, top + 2):
                if rule.box[1] > top - 16 or (abs(rule.box[0] - left) < 4 and rule.box[2] < left + frame.width / 2):
                    del flow.looks.shapes[id(rule)]


def _is_stacked(stack: list[Paragraph], note: Paragraph) -> bool:
    """Line numbers, and other notes one below the other, share a text box."""
    last = stack[-1]
    is_upright = all(line.direction == (1, 0) for line in last.lines + note.lines)
    return is_upright and shared_width(last.box, note.box) > 0 and -2 < note.box[1] - last.box[3] < 40


def _needed(items: list[Item]) -> float:
    paragraphs = [item for item in items if isinstance(item, WordParagraph)]
    rows = sum(len(item.rows) for item in items if isinstance(item, WordTable))
    return height_of(items) + sum(each.spare_lines * each.pitch for each in paragraphs) + ROW_SAFETY * rows


def _squeeze(items: list[Item], room: float) -> None:
    """Takes from the gaps first, then from the lines, the rows and the pictures."""
    paragraphs = [item for item in items if isinstance(item, WordParagraph)]
    excess, gaps = _needed(items) - room, sum(each.before + each.after for each in paragraphs)
    if excess <= 0:
        return
    kept = max(1 - excess / gaps, 0.3) if gaps else 1
    for each in paragraphs:
        each.before, each.after = each.before * kept, each.after * kept
    factor = max(room / max(_needed(items), 1), 0.6)
    if factor > 0.999:
        return
    for row in (row for item in items if isinstance(item, WordTable) for row in item.rows):
        row.height *= factor
    for each in paragraphs_in(items):
        each.before, each.after, each.pitch = each.before * factor, each.after * factor, each.pitch * factor
        each.is_pitch_exact = each.style != "Figure"
        for part in each.content:
            if isinstance(part, Picture):
                part.scale *= factor
        for text in each.texts if factor < 0.9 else []:
            text.look = text.look._replace(size=max(int(2 * text.look.size * factor / 0.9) / 2, 1))


def _fit(bands: list[Band], room: float) -> None:
    def notes_height(items: list[Item]) -> float:
        return SEPARATOR + _needed([*notes]) if (notes := footnotes_in(items)) else 0

    heights = [max(_needed(items) + notes_height(items) for items in band.columns) for band in bands]
    factor = (room - SAFETY) / max(sum(heights), 1)
    for band, height in zip(bands, heights, strict=True) if factor < 1 else []:
        for items in band.columns:
            _squeeze([*items, *footnotes_in(items)], height * factor - SEPARATOR * bool(footnotes_in(items)))


def lay_out_page(page: Page, frame: Frame, top: float, bottom: float, flow: PageFlow) -> PageLayout:
    bands, cursor = [], top
    placed: set[int] = set()
    for columns in _bands_of(page, flow):
        frames = _frames_of(columns, frame)
        band = Band(frames, [flow.column(each.blocks, at, cursor) for each, at in zip(columns, frames, strict=True)])
        # LibreOffice puts the space before a section's first paragraph above all its columns.
        if len(frames) > 1 and band.columns[0] and edge_paragraph(band.columns[0], 0).before > 1:
            edge_paragraph(band.columns[0], 0).before -= 1
            band.columns[0].insert(0, WordParagraph(style="Spacer"))
        _add_footnotes(page, band, flow, placed)
        cursor += max(map(height_of, band.columns))
        bands.append(band)
    _fit(bands, bottom - top)
    unplaced = [paragraph for note in page.footnotes if id(note) not in placed for paragraph in note.paragraphs]
    for first, *rest in group_while([*unplaced, *page.margin_notes], _is_stacked):
        if rest:
            flow.add_text_box([first, *rest])
        else:
            flow.set_apart(first)
    backdrops = [Picture(backdrop, "behind") for backdrop in page.backdrops]
    floating = [*flow.looks.shapes.values(), *backdrops, *flow.take_floating()]
    return PageLayout(bands or [Band([frame], [[]])], floating)
