"""Reads what a tagged PDF says about its lines and pictures."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import pymupdf
from geometry import box_of, common_area
from glyphs import Box
from page_text import FLAGS, clean
from pymupdf import mupdf
from text_lines import Line, Tag

# These say what their whole content is. A paragraph inside one is still a part of it.
ROLES = re.compile(r"H\d?|Title|LI|Caption|Note|FENote|TOCI")
PARAGRAPHS = ("P", "TD", "TH", "BlockQuote", "Figure", "Formula")
STYLES = {
    "Title": re.compile("Title"),
    "Subtitle": re.compile("Subtitle"),
    "Caption": re.compile(r"(?:\w+ )?Caption"),
    "Preformatted": re.compile("Source Code|Preformatted Text"),
}
ARTIFACT = Tag("Artifact", 0)
# Content that lies in no paragraph, as in a web page made of boxes.
UNSTRUCTURED = Tag("Div", 0)
# Tags that leave out more of the text than this were not made with care.
MIN_TAGGED_SHARE = 0.6
# A fraction of the height. Running text lies outside it.
MARGIN = 0.07
MIN_PROSE_LINES = 15
# Lines are looked up by their height on the page, in steps of this many points.
STEP = 4
# In ems. It is over twice as long as the number of an item, which is an element of its own.
TELLING_START = 8


def _kind(block: dict[str, Any]) -> str:
    """Word processors name an element after its style, and map many of those to a plain paragraph."""
    name, standard = block.get("raw", ""), block.get("std", "")
    named = (kind for kind, pattern in STYLES.items() if standard == "P" and pattern.fullmatch(name))
    return str(next(named, standard))


def _tagged_boxes(blocks: list[dict[str, Any]], tag: Tag, path: tuple[int, ...]) -> Iterator[tuple[Box, Tag]]:
    """An element is known by its path in the tree, which is the same on every page."""
    for block in blocks:
        for line in block.get("lines", []):
            yield line["bbox"], tag
        if "blocks" not in block:
            continue
        kind, inner, place = _kind(block), tag, (*path, block["index"])
        if ROLES.fullmatch(kind) or kind in STYLES:
            inner = Tag(kind, hash(place))
        elif kind in PARAGRAPHS:
            inner = Tag(tag.kind if ROLES.fullmatch(tag.kind) else kind, hash(place))
        elif tag is ARTIFACT:
            inner = UNSTRUCTURED
        yield from _tagged_boxes(block["blocks"], inner, place)


def is_tagged(page: pymupdf.Page) -> bool:
    return bool(page.parent.xref_get_key(page.xref, "StructParents")[0] != "null")


def _is_plain_prose(lines: list[Line], height: float) -> bool:
    """Tags would add nothing to a page of flush text in one style, and reading them doubles its time."""
    body = [line for line in lines if MARGIN * height < line.origin[1] < (1 - MARGIN) * height]
    styles = {(round(run.size), run.bold) for line in body for run in line.runs}
    return len(body) > MIN_PROSE_LINES and len(styles) == 1 and len({round(line.box.x0) for line in body}) <= 2


def _telling_end(line: Line) -> float:
    """A line in one style lies in one element, so its start is enough, which is quicker to read."""
    return float(line.box.x1 if len(line.runs) > 1 else min(line.box.x1, line.box.x0 + TELLING_START * line.size)) + 1


def mark_tags(page: pymupdf.Page, lines: list[Line]) -> None:
    """Gives each line its tag, unless the page's tags are poor or needless."""
    area = page.rect
    if not lines or _is_plain_prose(lines, area.height):
        return
    area.x1 = min(area.x1, max(map(_telling_end, lines)))
    blocks = page.get_textpage(area, FLAGS | pymupdf.TEXT_COLLECT_STRUCTURE).extractDICT()["blocks"]
    by_height: dict[int, list[tuple[Box, Tag]]] = defaultdict(list)
    for box, tag in _tagged_boxes(blocks, ARTIFACT, ()):
        by_height[int((box[1] + box[3]) / 2 // STEP)].append((box, tag))

    def tag_of(line: Line) -> Tag | None:
        box = box_of(line)
        step = int((box[1] + box[3]) / 2 // STEP)
        near = (each for at in (step - 1, step, step + 1) for each in by_height.get(at, []))
        area, tag = max(((common_area(box, other), tag) for other, tag in near), default=(0, None))
        return tag if area else None

    tags = [tag_of(line) for line in lines]
    tagged = sum(len(line.text) for line, tag in zip(lines, tags, strict=True) if tag and tag is not ARTIFACT)
    if tagged >= MIN_TAGGED_SHARE * sum(len(line.text) for line in lines):
        for line, found in zip(lines, tags, strict=True):
            line.tag = found


def picture_descriptions(page: pymupdf.Page) -> list[str]:
    """The alternative text of each figure, in drawing order. A figure may have none."""
    root = mupdf.pdf_dict_getp(
        mupdf.pdf_trailer(mupdf.pdf_specifics(page.parent.this)), "Root/StructTreeRoot/ParentTree"
    )
    key = mupdf.pdf_to_int(mupdf.pdf_dict_gets(mupdf.pdf_page_from_fz_page(page.this).obj(), "StructParents"))
    elements = mupdf.pdf_lookup_number(root, key)
    figures = {
        mupdf.pdf_to_num(element): " ".join(
            clean(mupdf.pdf_to_text_string(mupdf.pdf_dict_gets(element, "Alt"))).split()
        )
        for element in (mupdf.pdf_array_get(elements, at) for at in range(mupdf.pdf_array_len(elements)))
        if mupdf.pdf_to_name(mupdf.pdf_dict_gets(element, "S")) == "Figure"
    }
    return list(figures.values())
