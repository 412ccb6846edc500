"""Joins the pages into one text, with the breaks and sections that keep each page as it was."""

from dataclasses import dataclass, field

from model import Page
from walk import blocks_of

from word.content import COLUMN_BREAK, PAGE_BREAK, Item, Look, Text, WordParagraph, edge_paragraph
from word.flow import PageFlow
from word.fonts import Fonts
from word.geometry import Frame, paragraphs_of
from word.habits import Habits
from word.page_setup import PageGroup, PageSetup
from word.pages import Band, lay_out_page
from word.running_text import RunningText, running_text


@dataclass
class WordSection:
    group: PageGroup
    running: dict[str, RunningText]
    columns: list[Frame]
    starts_group: bool
    starts_page: bool
    items: list[Item] = field(default_factory=list)


def _joins(items: list[Item], following: list[Item]) -> tuple[WordParagraph, WordParagraph] | None:
    last, first = items[-1] if items else None, following[0] if following else None
    if not (isinstance(last, WordParagraph) and isinstance(first, WordParagraph) and first.is_continuation):
        return None
    is_plain = (
        last.texts
        and first.texts
        and first.before < first.pitch
        and not (last.borders or first.borders or first.marker)
    )
    return (last, first) if is_plain and abs(last.start - first.start) < 3 and last.pitch < first.pitch + 1 else None


def _append(items: list[Item], following: list[Item], kind: str) -> None:
    """Appends the next column or page. A paragraph that runs on stays one paragraph, with the break inside it."""
    if pair := _joins(items, following):
        last, first = pair
        end = last.texts[-1]
        end.text = end.text if end.text.endswith(("-", " ")) else f"{end.text} "
        last.content += [Text(kind, end.look), *first.content]
        last.end, last.after = min(last.end, first.end), first.after
        last.alignment = "both" if first.alignment == "both" else last.alignment
        items += following[1:]
        return
    if kind == PAGE_BREAK:
        edge_paragraph(following, 0).starts_page = True
    else:
        # Programs disagree about a column break at the start or the end of a paragraph of text.
        items.append(WordParagraph([Text(COLUMN_BREAK, Look(size=1))], "Spacer"))
    items += following


def _anchor(items: list[Item]) -> WordParagraph:
    """Drawings need a paragraph that starts on their page."""
    edge_paragraph(items, 0)
    own = (item for item in items if isinstance(item, WordParagraph) and not item.is_continuation)
    anchor = next(own, None) or edge_paragraph(items, 0)
    anchor.is_continuation = False
    return anchor


def _has_columns(section: WordSection, band: Band) -> bool:
    widths = [[frame.width for frame in frames] for frames in (section.columns, band.frames)]
    return len(widths[0]) == len(widths[1]) and all(abs(a - b) < 0.6 for a, b in zip(*widths, strict=True))


def lay_out(pages: list[Page], setup: PageSetup, fonts: Fonts) -> list[WordSection]:
    habits = Habits((paragraph for page in pages for paragraph in paragraphs_of(blocks_of(page))), fonts)
    sections: list[WordSection] = []
    for group in setup.groups:
        flows = {id(page): PageFlow(page, fonts, habits) for page in group.models.values()}
        running = {
            kind: running_text(group, kind, setup.frame_of(page), flows[id(page)])
            for kind, page in group.models.items()
        }
        for position, page in enumerate(group.pages):
            around = running[group.kind_at(position)]
            flow = flows.get(id(page)) or PageFlow(page, fonts, habits)
            layout = lay_out_page(page, setup.frame_of(page), around.top, around.bottom, flow)
            # A long document should not be in memory twice.
            page.sections.clear()
            floating = [each for each in layout.floating if each not in around.artwork]
            # LibreOffice drops an empty page whose only paragraph ends a section.
            if not layout.bands[0].columns[0]:
                layout.bands[0].columns[0] += [WordParagraph(style="Spacer"), WordParagraph(style="Spacer")]
            # LibreOffice does not restart the page numbers at a table.
            if position == 0 and group.is_restarted:
                edge_paragraph(layout.bands[0].columns[0], 0)
            if floating:
                _anchor(layout.bands[0].columns[0]).content[:0] = floating
            for at, band in enumerate(layout.bands):
                if at == 0 < position and len(band.frames) == 1 and _has_columns(sections[-1], band):
                    _append(sections[-1].items, band.columns[0], PAGE_BREAK)
                else:
                    sections.append(WordSection(group, running, band.frames, at == position == 0, at == 0))
                    sections[-1].items += band.columns[0]
                for items in band.columns[1:]:
                    _append(sections[-1].items, items, COLUMN_BREAK)
    return sections
