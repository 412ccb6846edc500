"""Groups a book's pages into the documents that Chromium prints.

Each print takes time and embeds its fonts again, so chapters with the same styles share a document, in which each keeps
its own `body`. A long book still has many parts, which bounds the memory.
"""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from urllib.parse import quote

from book_files import XHTML_TYPE, Files
from book_links import Targets
from chapter_markup import SVG, XHTML, XML_LANG, add, address_of, body_of, new_page, serialize
from default_styles import FIXED_STYLES, FLOWING_STYLES, GUTTER, VERTICAL_STYLES, page_rule
from dom import EPUB_TYPE, Element
from epub_book import Book, Chapter
from fixed_pages import FixedPage, Size
from lxml import etree

MARGIN_SHARE = 0.1
# The length of a part, in bytes of markup. A picture takes as much memory as this much markup.
SHORTEST_PART, LONGEST_PART, PICTURE_LENGTH = 60_000, 500_000, 10_000
FIXED_PAGES_IN_A_PART = 16
BODY_STYLING = ("class", "style", "dir", "lang", XML_LANG, "bgcolor", "background")


@dataclass
class Part:
    path: str
    width: int
    height: int
    is_flowing: bool
    # The number of the target that each id stands for.
    targets: dict[str, list[int]] = field(default_factory=dict)


class PartWriter:
    def __init__(self, book: Book, files: Files, targets: Targets, paper: Size, is_paper_chosen: bool) -> None:
        self._book, self._files, self._targets = book, files, targets
        self._paper, self._is_paper_chosen = paper, is_paper_chosen
        self.parts: list[Part] = []
        sheets = "".join(book.text(path) for path, place in files.places.items() if "css" in str(place["type"]))
        self._styled_ids = set(re.findall(r"#([\w-]+)", sheets))

    def write(self, pages: list[Chapter | FixedPage]) -> None:
        chapters = [page for page in pages if isinstance(page, Chapter)]
        for sheet in (sheet for chapter in chapters for sheet in chapter.root.iter("{*}style")):
            self._styled_ids.update(re.findall(r"#([\w-]+)", sheet.text or ""))
        lengths = {chapter.root: self._length_of(chapter) for chapter in chapters}
        # Two parts are printed at once.
        limit = min(max(sum(lengths.values()) // 2, SHORTEST_PART), LONGEST_PART)
        for _, alike in groupby(pages, self._look_of):
            run = list(alike)
            for group in self._split([page for page in run if isinstance(page, Chapter)], lengths, limit):
                self._write_flowing(group)
            fixed = [page for page in run if isinstance(page, FixedPage)]
            for start in range(0, len(fixed), FIXED_PAGES_IN_A_PART):
                self._write_fixed(fixed[start : start + FIXED_PAGES_IN_A_PART])

    @staticmethod
    def _length_of(chapter: Chapter) -> int:
        pictures = sum(1 for _ in chapter.root.iter("{*}img", "{*}image"))
        return len(etree.tostring(chapter.root, encoding="utf-8")) + pictures * PICTURE_LENGTH

    def _look_of(self, page: Chapter | FixedPage) -> object:
        if isinstance(page, FixedPage):
            return self._paper_of(page)
        body = body_of(page.root)
        return (
            posixpath.dirname(page.path),
            [(sheet.items(), sheet.text) for sheet in page.root.iter("{*}link", "{*}style")],
            {name: value for name, value in page.root.items() if name in (*BODY_STYLING, EPUB_TYPE)},
            [body.get(name) for name in BODY_STYLING],
            self._styled_ids & {page.root.get("id"), body.get("id")},
        )

    def _keeps_id(self, element: Element) -> bool:
        """A style sheet or a drawing may refer to it."""
        id = element.get("id")
        return id is not None and (id in self._styled_ids or element.tag.startswith(f"{{{SVG}}}"))

    def _split(self, chapters: list[Chapter], lengths: dict[Element, int], limit: int) -> Iterator[list[Chapter]]:
        group: list[Chapter] = []
        taken: set[str] = set()
        length = 0
        for chapter in chapters:
            # Of two elements with one id, the browser finds only the first.
            sought = [*self._targets.within(chapter.root).values(), *chapter.root.iterfind(f".//{{{SVG}}}*[@id]")]
            clashes = any(self._keeps_id(one) and one.get("id") in taken for one in sought)
            if group and (clashes or length + lengths[chapter.root] // 2 > limit):
                yield group
                group, taken, length = [], set(), 0
            group.append(chapter)
            taken.update(chapter.root.xpath("//@id"))
            length += lengths[chapter.root]
        if group:
            yield group

    def _add_part(self, folder: str, root: Element, area: Size, is_flowing: bool, ids: dict[str, list[int]]) -> None:
        # Chromium records the place of an id only if a link in the same document leads to it.
        for id in ids:
            add(root[0], "a", href=f"#{quote(id)}")
        path = posixpath.join(folder, f"filewright-part-{len(self.parts)}.xhtml")
        self._files.add(path, serialize(root), XHTML_TYPE)
        self.parts.append(Part(path, int(area[0]), int(area[1]), is_flowing, ids))

    def _write_flowing(self, chapters: list[Chapter]) -> None:
        first, margin = chapters[0], round(self._paper[0] * MARGIN_SHARE)
        root = new_page()
        root.remove(body_of(root))
        root.attrib.update(first.root.attrib)
        head = root[0]
        is_vertical = self._book.meta("primary-writing-mode") == "vertical-rl"
        add(head, "style", FLOWING_STYLES + (VERTICAL_STYLES if is_vertical else ""))
        head.extend(first.root.xpath("x:head/x:link | x:head/x:style", namespaces={"x": XHTML}))
        add(head, "style", page_rule(self._paper, margin, margin - GUTTER))
        ids: dict[str, list[int]] = {}
        for chapter in chapters:
            for number, target in self._targets.within(chapter.root).items():
                if not self._keeps_id(target):
                    target.set("id", f"filewright-{number}")
                target.set("data-filewright-target", "")
                ids.setdefault(target.get("id"), []).append(number)
            root.append(body := body_of(chapter.root))
            body.tail = None
        area = self._paper[0] - 2 * (margin - GUTTER), self._paper[1] - 2 * margin
        self._add_part(posixpath.dirname(first.path), root, area, True, ids)

    def _paper_of(self, page: FixedPage) -> Size:
        """A page keeps its own shape, unless the user chose a paper. That is turned to suit the page."""
        if not page.size:
            return self._paper
        width, height = page.size
        if self._is_paper_chosen:
            return (self._paper[1], self._paper[0]) if width > height else self._paper
        scale = self._paper[1] / max(width, height)
        return max(round(width * scale), 16), max(round(height * scale), 16)

    def _write_fixed(self, pages: list[FixedPage]) -> None:
        """Each page is in a frame, which gives it the window that it was designed for."""
        root, paper = new_page(), self._paper_of(pages[0])
        add(root[0], "style", f"{page_rule(paper)} body {{ margin: 0 }}")
        ids = {}
        for index, (chapter, size, picture) in enumerate(pages):
            style = "height: 100vh; contain: strict; break-inside: avoid"
            sheet = add(body_of(root), "div", id=f"page-{index}", style=style)
            ids[sheet.get("id")] = list(self._targets.within(chapter.root)) if chapter else []
            if chapter and size:
                chapter.root.insert(0, defaults := etree.Element(f"{{{XHTML}}}style"))
                defaults.text = FIXED_STYLES
                self._files.add(path := f"{chapter.path}.filewright.xhtml", serialize(chapter.root), XHTML_TYPE)
                scale = min(paper[0] / size[0], paper[1] / size[1])
                left, top = ((whole - side * scale) / 2 for whole, side in zip(paper, size, strict=True))
                style = f"position: absolute; left: 0; top: 0; border: 0; width: {size[0]}px; height: {size[1]}px;"
                style += f"transform-origin: 0 0; transform: translate({left}px, {top}px) scale({scale})"
                add(sheet, "iframe", src=address_of(path), scrolling="no", style=style)
            elif picture:
                add(sheet, "img", src=picture, style="display: block; width: 100%; height: 100%; object-fit: contain")
        self._add_part("", root, paper, False, ids)
