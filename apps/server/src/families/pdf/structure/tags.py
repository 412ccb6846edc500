"""Reads what a tagged PDF says about its lines and pictures."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any

import pymupdf
from geometry import box_of, common_area
from glyphs import Box
from page_text import FLAGS
from text_lines import Line, Tag

# These say what their whole content is. A paragraph inside one is still a part of it.
ROLES = re.compile(r"H\d?|Title|LI|Caption|Note|FENote|TOCI")
PARAGRAPHS = ("P", "TD", "TH", "BlockQuote", "Figure", "Formula")
ARTIFACT = Tag("Artifact", 0)
# Tags that leave out more of the text than this were not made with care.
MIN_TAGGED_SHARE = 0.6
# Lines are looked up by their height on the page, in steps of this many points.
STEP = 4


def _tagged_boxes(blocks: list[dict[str, Any]], tag: Tag, numbers: Iterator[int]) -> Iterator[tuple[Box, Tag]]:
    for block in blocks:
        for line in block.get("lines", []):
            yield line["bbox"], tag
        if "blocks" not in block:
            continue
        kind = "Title" if block.get("raw") == "Title" else block.get("std", "")
        inner = tag
        if ROLES.fullmatch(kind):
            inner = Tag(kind, next(numbers))
        elif kind in PARAGRAPHS:
            inner = Tag(tag.kind if ROLES.fullmatch(tag.kind) else kind, next(numbers))
        elif tag.kind in ("Artifact", "Div") and kind in ("Div", "Sect", "Document", "Part", "Art", "NonStruct"):
            inner = Tag("Div", next(numbers)) if kind != "NonStruct" or tag is ARTIFACT else tag
        yield from _tagged_boxes(block["blocks"], inner, numbers)


def is_tagged(page: pymupdf.Page) -> bool:
    return bool(page.parent.xref_get_key(page.xref, "StructParents")[0] != "null")


def with_tags(page: pymupdf.Page, lines: list[Line]) -> list[Line]:
    """Returns the lines unchanged if the page's tags are poor."""
    blocks = page.get_textpage(flags=FLAGS | pymupdf.TEXT_COLLECT_STRUCTURE).extractDICT()["blocks"]
    by_height: dict[int, list[tuple[Box, Tag]]] = defaultdict(list)
    for box, tag in _tagged_boxes(blocks, ARTIFACT, count(1)):
        by_height[int((box[1] + box[3]) / 2 // STEP)].append((box, tag))

    def tag_of(line: Line) -> Tag | None:
        box = box_of(line)
        step = int((box[1] + box[3]) / 2 // STEP)
        near = (each for at in (step - 1, step, step + 1) for each in by_height.get(at, []))
        area, tag = max(((common_area(box, other), tag) for other, tag in near), default=(0, None))
        return tag if area else None

    tags = [tag_of(line) for line in lines]
    tagged = sum(len(line.text) for line, tag in zip(lines, tags, strict=True) if tag and tag is not ARTIFACT)
    if tagged < MIN_TAGGED_SHARE * sum(len(line.text) for line in lines):
        return lines
    return [replace(line, tag=tag) for line, tag in zip(lines, tags, strict=True)]
