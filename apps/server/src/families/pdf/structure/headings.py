"""Marks the headings of a document, and gives each its level."""

import re
from collections import Counter, defaultdict
from itertools import takewhile
from typing import NamedTuple

from body_style import BodyStyle
from model import Block, Page, Paragraph
from text_lines import raw_text
from walk import blocks_of
from wrapped_lines import LEADER, is_bold

LARGER = 1.12
MAX_CHARACTERS, MAX_CHARACTERS_AT_BODY_SIZE, MAX_LINES = 200, 120, 4
DEEPEST = 6
SECTION_NUMBER = re.compile(r"(\d{1,2}(?:\.\d{1,2})*)\.?\s+(?=[^\W\d])|[A-Z]((?:\.\d{1,2})+)\.?\s")
ENDS_LIKE_PROSE = re.compile(r"[.,;。][\"”’)]?$")
TAGGED_LEVEL = re.compile(r"H(\d)")


class Bookmark(NamedTuple):
    level: int
    title: str
    page: int


class Style(NamedTuple):
    """Of two styles, the one that sorts first is the higher heading."""

    negative_size: float
    # How many parts its number has: 2 for "3.1".
    depth: int
    is_light: bool
    is_mixed_case: bool
    is_italic: bool


def _key(text: str) -> str:
    return "".join(filter(str.isalpha, text)).casefold()


def _size(paragraph: Paragraph) -> float:
    return max(paragraph.lines, key=lambda line: len(line.text)).size


def _is_italic(paragraph: Paragraph) -> bool:
    return all(run.italic for run in paragraph.runs if any(map(str.isalpha, run.text)))


def _style(paragraph: Paragraph) -> Style:
    text = raw_text(paragraph.runs)
    number = SECTION_NUMBER.match(text)
    depth = (number[1] or number[2]).count(".") + 1 if number else 1
    is_light = not all(map(is_bold, paragraph.lines))
    return Style(
        -round(_size(paragraph)), depth, is_light, not (text.isupper() and len(text) > 5), _is_italic(paragraph)
    )


def _stands_alone(paragraph: Paragraph, before: Block | None, after: Block | None) -> bool:
    """A heading has space above it, and introduces what follows. A line of a bold address does neither."""
    size = _size(paragraph)
    if isinstance(before, Paragraph) and before.role != "heading":
        step = paragraph.lines[0].origin[1] - before.lines[-1].origin[1]
        if 0 < step < 1.35 * size and all(map(is_bold, before.lines)) == all(map(is_bold, paragraph.lines)):
            return False
    if not isinstance(after, Paragraph):
        return after is not None
    step = after.lines[0].origin[1] - paragraph.lines[-1].origin[1]
    is_short = len(after.lines) == 1 and len(after.lines[0].text) < 45 and after.role == "body"
    is_alike = _style(after) == _style(paragraph) and after.role == "body"
    return not is_alike and not (
        is_short and 0 < step < 1.5 * size and not ENDS_LIKE_PROSE.search(after.lines[0].text.strip())
    )


def _looks_like_heading(paragraph: Paragraph, before: Block | None, after: Block | None, body: BodyStyle) -> bool:
    text, line, size = raw_text(paragraph.runs), paragraph.lines[0], _size(paragraph)
    if len(_key(text)) < 2 or LEADER.search(text[-20:]) or (line.tag and line.tag.kind in ("TOCI", "TD", "TH")):
        return False
    # A tab may only part a heading from its number.
    if "\t" in text and len(text.rsplit("\t", 1)[0]) > 12:
        return False
    is_prose = bool(ENDS_LIKE_PROSE.search(text))
    if size > LARGER * body.size * (1.08 if line.is_hidden else 1):
        return not (is_prose and (len(text) > 60 or size < 1.3 * body.size))
    if (
        size < 0.88 * body.size
        or len(text) > MAX_CHARACTERS_AT_BODY_SIZE
        or len(paragraph.lines) > 3
        or text[0].islower()
    ):
        return False
    number = SECTION_NUMBER.match(text)
    is_emphasised = all(map(is_bold, paragraph.lines)) and not body.is_bold
    is_capitals = text.isupper() and len(_key(text)) > 3
    has_own_look = all(run.color != body.color and not run.link for run in paragraph.runs) and size > body.size + 0.4
    is_followed_by_prose = (
        isinstance(after, Paragraph) and len(after.lines) > 1 and not SECTION_NUMBER.match(after.lines[0].text)
    )
    is_numbered = number and (
        _is_italic(paragraph)
        or is_capitals
        or (is_followed_by_prose and len(text) < 60 and _style(paragraph).depth > 1)
    )
    is_labelled = line.label in ("title", "section-header") and (is_capitals or _is_italic(paragraph) or line.is_hidden)
    is_candidate = (
        is_emphasised
        or is_numbered
        or is_labelled
        or has_own_look
        or (is_capitals and is_followed_by_prose and len(text) < 60)
    )
    is_field = ": " in text and any(map(str.isdigit, text.rpartition(": ")[2]))
    return bool(
        is_candidate
        and not is_field
        and not text.endswith(":")
        and (not is_prose or (number and is_emphasised and len(text) < 60))
        and _stands_alone(paragraph, before, after)
    )


def _stated_level(paragraph: Paragraph, bookmarks: list[Bookmark]) -> int | None:
    """The level that a tag or a bookmark gives. A title has level 0."""
    tag = paragraph.lines[0].tag
    if tag and (level := TAGGED_LEVEL.fullmatch(tag.kind)):
        return int(level[1])
    if tag and tag.kind == "Title":
        return 0
    key = _key(raw_text(paragraph.runs)) if bookmarks else ""
    for bookmark in bookmarks if len(key) > 1 else []:
        title = _key(bookmark.title)
        # One of the two may have "Chapter" or a letter before it.
        if key == title or (
            min(len(key), len(title)) > 5
            and abs(len(key) - len(title)) < 9
            and (key.endswith(title) or title.endswith(key))
        ):
            bookmarks.remove(bookmark)
            return bookmark.level
    return None


def _set_levels(headings: list[tuple[Paragraph, int | None]]) -> None:
    """A heading lies one level under the last one of a higher style. Each style then takes its commonest level."""
    styles = [_style(paragraph) for paragraph, _ in headings]
    stated: dict[Style, Counter[int]] = defaultdict(Counter)
    for style, (_, level) in zip(styles, headings, strict=True):
        if level is not None:
            stated[style][max(level, 1)] += 1
    found: dict[Style, Counter[int]] = defaultdict(Counter)
    above: list[tuple[Style, int]] = []
    for style in styles:
        above = [each for each in above if each[0] < style]
        level = stated[style].most_common(1)[0][0] if style in stated else above[-1][1] + 1 if above else 1
        above.append((style, level))
        found[style][level] += 1
    for style, (paragraph, given) in zip(styles, headings, strict=True):
        usual = max(found[style], key=lambda level: (found[style][level], level))
        paragraph.level = min(usual if given is None else max(given, 1), DEEPEST)


def _without_subtitles(
    headings: list[tuple[Paragraph, int | None]], first_page: list[Block]
) -> list[tuple[Paragraph, int | None]]:
    """The large lines around a title, such as its authors and date, head nothing."""
    uses = Counter(_style(paragraph) for paragraph, _ in headings)
    on_first_page = {id(block): at for at, block in enumerate(first_page)}
    front = [paragraph for paragraph, _ in headings if id(paragraph) in on_first_page]
    title = max(front, key=_size, default=None)
    for paragraph, level in headings[: len(front)]:
        rest = first_page[on_first_page[id(paragraph)] + 1 :]
        section = list(takewhile(lambda block: not (isinstance(block, Paragraph) and block.role == "heading"), rest))
        has_text = any(
            not isinstance(block, Paragraph)
            or len(raw_text(block.runs)) > 50
            or block.marker
            or ENDS_LIKE_PROSE.search(raw_text(block.runs))
            for block in section
        )
        is_only_here = (
            uses[_style(paragraph)] == 1
            or all(_style(each) != _style(paragraph) for each, _ in headings[len(front) :])
            and len(headings) > len(front)
        )
        if (
            paragraph is not title
            and level is None
            and is_only_here
            and not has_text
            and not SECTION_NUMBER.match(raw_text(paragraph.runs))
            and _style(paragraph).is_light
        ):
            paragraph.role = "body"
    return [each for each in headings if each[0].role == "heading"]


def mark_headings(pages: list[Page], body: BodyStyle, bookmarks: list[Bookmark]) -> None:
    by_page: dict[int, list[Bookmark]] = defaultdict(list)
    for bookmark in bookmarks:
        by_page[bookmark.page].append(bookmark)
    flow = [(page.number, block) for page in pages for block in blocks_of(page)]
    blocks: list[Block | None] = [None, *(block for _, block in flow), None]
    tags = (block.lines[0].tag for block in blocks if isinstance(block, Paragraph))
    has_tagged_headings = sum(bool(tag and TAGGED_LEVEL.fullmatch(tag.kind)) for tag in tags) > 1
    headings: list[tuple[Paragraph, int | None]] = []
    for at, (number, block) in enumerate(flow):
        if not isinstance(block, Paragraph) or block.role != "body" or len(block.lines) > MAX_LINES:
            continue
        if sum(len(run.text) for run in block.runs) > MAX_CHARACTERS:
            continue
        level = _stated_level(block, by_page.get(number, []))
        # An author who uses heading styles meant the other bold lines as text. Only a title may lack its tag.
        is_denied = has_tagged_headings and block.lines[0].tag and _size(block) < 1.3 * body.size
        is_tagged = block.lines[0].tag and block.lines[0].tag.kind == "H"
        if (
            level is not None
            or is_tagged
            or (not is_denied and _looks_like_heading(block, blocks[at], blocks[at + 2], body))
        ):
            block.role = "heading"
            headings.append((block, level))
    if headings:
        _set_levels(_without_subtitles(headings, blocks_of(pages[0])))
