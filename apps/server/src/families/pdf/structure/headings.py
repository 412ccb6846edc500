"""Marks the headings of a document, and gives each its level."""

import re
from collections import Counter, defaultdict
from itertools import takewhile
from typing import NamedTuple

from body_style import BodyStyle
from heading_looks import (
    ENDS_LIKE_PROSE,
    FIELD,
    LONGEST_AT_BODY_SIZE,
    MUCH_LARGER,
    SECTION_NUMBER,
    SHORT,
    Style,
    has_space_above,
    letters_of,
    looks_like_heading,
    may_be_heading,
    size_of,
    style_of,
)
from model import Block, Page, Paragraph
from text_lines import raw_text
from walk import blocks_of

MAX_CHARACTERS, MAX_LINES = 200, 4
DEEPEST = 6
TAGGED_LEVEL = re.compile(r"H(\d)")


class Bookmark(NamedTuple):
    level: int
    title: str
    page: int


def _tagged_level(paragraph: Paragraph) -> int | None:
    kind = paragraph.lines[0].tag.kind if paragraph.lines[0].tag else ""
    level = TAGGED_LEVEL.fullmatch(kind)
    return int(level[1]) if level else 1 if kind == "Title" else None


def _is_same_title(text: str, title: str) -> bool:
    """One of the two may have "Chapter" or a letter before it."""
    shorter, longer = sorted((letters_of(text), letters_of(title)), key=len)
    has_prefix = len(shorter) > 5 and len(longer) - len(shorter) < 9 and longer.endswith(shorter)
    return len(shorter) > 1 and (shorter == longer or has_prefix)


def _bookmarked_levels(pages: list[Page], bookmarks: list[Bookmark]) -> dict[int, int]:
    """By the id of each paragraph that a bookmark names. Of several on a page, it is the most prominent."""
    by_page: dict[int, list[Bookmark]] = defaultdict(list)
    for bookmark in bookmarks:
        by_page[bookmark.page].append(bookmark)
    levels: dict[int, int] = {}
    for page in (page for page in pages if page.number in by_page):
        candidates = [
            (raw_text(block.runs), block)
            for block in blocks_of(page)
            if isinstance(block, Paragraph) and _is_short(block)
        ]
        for bookmark in by_page[page.number]:
            named = [
                each for text, each in candidates if id(each) not in levels and _is_same_title(text, bookmark.title)
            ]
            if named := list(filter(may_be_heading, named)):
                levels[id(min(named, key=style_of))] = bookmark.level
    return levels


def _is_short(paragraph: Paragraph) -> bool:
    is_brief = len(paragraph.lines) <= MAX_LINES and sum(len(run.text) for run in paragraph.runs) <= MAX_CHARACTERS
    return paragraph.role == "body" and is_brief


def _look(paragraph: Paragraph) -> tuple[Style, str, int]:
    run = max(paragraph.runs, key=lambda each: len(each.text))
    return style_of(paragraph), run.font, run.color


def _mark_alike(candidates: list[tuple[Paragraph, Block | None]]) -> None:
    """A bold line that looks just like other headings is one too, whatever follows it."""
    looks = Counter(_look(paragraph) for paragraph, _ in candidates if paragraph.role == "heading")
    others = [(each, before) for each, before in candidates if each.role == "body" and each.runs[0].bold]
    rivals = Counter(_look(paragraph) for paragraph, _ in others)
    for paragraph, before in others:
        text, look = raw_text(paragraph.runs), _look(paragraph)
        is_usual = looks[look] >= (1 if SECTION_NUMBER.match(text) else max(2, rivals[look]))
        is_plain = len(text) <= LONGEST_AT_BODY_SIZE and not ENDS_LIKE_PROSE.search(text) and not FIELD.search(text)
        if is_usual and is_plain and may_be_heading(paragraph) and has_space_above(paragraph, before):
            paragraph.role = "heading"


def _is_heading(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.role == "heading"


def _is_content(block: Block) -> bool:
    if not isinstance(block, Paragraph):
        return True
    text = raw_text(block.runs)
    return bool(len(text) > SHORT or block.marker or (ENDS_LIKE_PROSE.search(text) and text.count(" ") > 3))


def _unmark_subtitles(headings: list[Paragraph], first_page: list[Block], stated: dict[int, int]) -> None:
    """The large lines around a title, such as its authors and date, head nothing."""
    front = list(takewhile(lambda block: not (isinstance(block, Paragraph) and _is_content(block)), first_page))
    titles = [(at, block) for at, block in enumerate(front) if isinstance(block, Paragraph) and _is_heading(block)]
    if not titles:
        return
    largest = max(size_of(title) for _, title in titles)
    later = {style_of(heading) for heading in headings[len(titles) :]}
    for number, (at, title) in enumerate(titles):
        has_content = any(map(_is_content, takewhile(lambda block: not _is_heading(block), first_page[at + 1 :])))
        is_named = id(title) in stated or SECTION_NUMBER.match(raw_text(title.runs))
        # A part's heading may be followed at once by that of its first chapter.
        is_part = style_of(title) in later and any(
            style_of(title) < style_of(each) for _, each in titles[number + 1 :][:1]
        )
        if size_of(title) < largest and not (has_content or is_named or is_part):
            title.role = "body"


def _is_numbered(paragraph: Paragraph) -> bool:
    return bool(SECTION_NUMBER.match(raw_text(paragraph.runs)))


def _ranked_styles(headings: list[Paragraph]) -> list[Style]:
    """A heading without a number lies under the numbered subsections of its size."""
    styles = [style_of(paragraph) for paragraph in headings]
    depths: dict[float, set[int]] = defaultdict(set)
    for style, paragraph in zip(styles, headings, strict=True):
        if _is_numbered(paragraph):
            depths[style.negative_size].add(style.depth)
    return [
        style._replace(depth=max(alike) + 1)
        if (alike := depths[style.negative_size]) and 1 not in alike and not _is_numbered(each)
        else style
        for style, each in zip(styles, headings, strict=True)
    ]


def _set_levels(headings: list[Paragraph], stated: dict[int, int]) -> None:
    """A heading lies one level under the last one of a higher style. Each style then takes its commonest level."""
    styles = _ranked_styles(headings)
    highest = min((style.depth for style, each in zip(styles, headings, strict=True) if _is_numbered(each)), default=1)
    given: dict[Style, Counter[int]] = defaultdict(Counter)
    for style, paragraph in zip(styles, headings, strict=True):
        if id(paragraph) in stated:
            given[style][stated[id(paragraph)]] += 1
    found: dict[Style, Counter[int]] = defaultdict(Counter)
    above: list[tuple[Style, int]] = []
    for style in styles:
        above = [each for each in above if each[0] < style]
        # An excerpt may begin with section 3.2, and come to chapter 4 only later.
        level = max(above[-1][1] + 1 if above else 1, style.depth - highest + 1)
        level = given[style].most_common(1)[0][0] if style in given else level
        above.append((style, level))
        found[style][level] += 1
    for style, paragraph in zip(styles, headings, strict=True):
        _, usual = max((count, level) for level, count in found[style].items())
        paragraph.level = min(max(stated.get(id(paragraph), usual), 1), DEEPEST)


def mark_headings(pages: list[Page], body: BodyStyle, bookmarks: list[Bookmark]) -> None:
    blocks = [block for page in pages for block in blocks_of(page)]
    around: list[Block | None] = [None, *blocks, None]
    short = [(at, block) for at, block in enumerate(blocks) if isinstance(block, Paragraph) and _is_short(block)]
    tagged = {id(paragraph): level for _, paragraph in short if (level := _tagged_level(paragraph)) is not None}
    stated = _bookmarked_levels(pages, bookmarks) | tagged
    candidates = []
    for at, paragraph in short:
        tag = paragraph.lines[0].tag
        if id(paragraph) in stated or (tag and tag.kind == "H"):
            paragraph.role = "heading"
        # An author who uses heading styles meant the other bold lines as text. Only a title may lack its tag.
        elif (
            len(tagged) > 1 and tag and size_of(paragraph) < MUCH_LARGER * body.size and style_of(paragraph).depth == 1
        ):
            continue
        elif looks_like_heading(paragraph, around[at], around[at + 2], body):
            paragraph.role = "heading"
        candidates.append((paragraph, around[at]))
    _mark_alike(candidates)
    if headings := [paragraph for _, paragraph in short if paragraph.role == "heading"]:
        _unmark_subtitles(headings, blocks_of(pages[0]), stated)
        _set_levels([paragraph for paragraph in headings if paragraph.role == "heading"], stated)
