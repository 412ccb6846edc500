"""Finds the pages of a damaged PDF that can still be read."""

import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import pymupdf
from pdf_file import GARBLED, MUPDF_ERRORS, mapped, things_drawn

REFERENCE = re.compile(r"(\d+) \d+ R\b")
# These lead away from what a page draws.
LINK_TO_OTHER_PAGES = re.compile(r"/(?:Parent|P)\s*\d+ \d+ R")
OBJECT_START = re.compile(rb"(?<!\d)(\d{1,7}) \d+ obj\b")
STATED_PAGE_COUNT = re.compile(rb"/Linearized\b[^>]*/N\s+(\d{1,5})\b")
DAMAGE = re.compile(r"read error|zlib error|incorrect data check|premature|truncated|Corrupt|faxd|syntax error")
A4_OR_LETTER = "[0 0 612 842]"
INHERITED = ("Resources", "MediaBox", "CropBox", "Rotate")
# Text whose font is lost is noise if it has more control characters than this.
MOST_NOISE = 0.02
MOST_PAGES_LOST = 100_000


class Survivor(NamedTuple):
    xref: int
    is_complete: bool


def _open_or_none(path: str) -> pymupdf.Document | None:
    with suppress(*MUPDF_ERRORS):
        document = pymupdf.open(path, filetype="pdf")
        if document.is_encrypted or document.pdf_catalog() > 0:
            return document
    return None


def open_damaged(path: str) -> pymupdf.Document | None:
    """A file that is cut off often lacks its catalog, without which MuPDF does not open it. It gets an empty one."""
    pymupdf.TOOLS.store_shrink(100)
    if (document := _open_or_none(path)) is not None:
        return document
    with mapped(path) as data:
        # Objects inside object streams, and those that are lost, have numbers too.
        number = max((int(match[1]) for match in OBJECT_START.finditer(data)), default=0) * 2 + 10_000
        # Of an object that is cut off, only a stream is of use.
        end = data.rfind(b"endobj") + len(b"endobj")
        end = len(data) if data.find(b"stream", end) >= 0 else end
    with open(shutil.copyfile(path, f"{path}.completed"), "ab") as copy:
        copy.truncate(end)
        copy.write(b"\nendstream\nendobj\n%d 0 obj\n<</Type/Catalog/Pages<</Count 0>>>>\nendobj\n" % number)
        copy.write(b"trailer\n<</Root %d 0 R>>\n" % number)
    return _open_or_none(copy.name)


class DamagedPdf:
    """Changes the document in memory, so that it has only what can be read."""

    def __init__(self, document: pymupdf.Document) -> None:
        self.document = document
        self._sound: dict[int, bool] = {}
        # Whether `listed_pages` has every page that the file had.
        self.knows_page_count = True
        # MuPDF rebuilds a broken index when it meets the first damage, which would undo earlier changes.
        for xref in range(1, document.xref_length()):
            self._source(xref)

    def _source(self, xref: int) -> str:
        with suppress(*MUPDF_ERRORS):
            return str(self.document.xref_object(xref, compressed=True))
        return "null"

    def _value(self, xref: int, key: str) -> str:
        with suppress(*MUPDF_ERRORS):
            return str(self.document.xref_get_key(xref, key)[1])
        return "null"

    def _references(self, xref: int, key: str) -> list[int]:
        """Also those in an array that is an object of its own."""
        found = [int(number) for number in REFERENCE.findall(self._value(xref, key))]
        is_array = len(found) == 1 and self._source(found[0]).startswith("[")
        return [int(number) for number in REFERENCE.findall(self._source(found[0]))] if is_array else found

    def _is_page(self, xref: int) -> bool:
        return self._value(xref, "Type") == "/Page" or self._value(xref, "Contents").endswith((" R", " R]"))

    def _listed_in(self, node: int, seen: set[int]) -> list[int | None]:
        if node in seen:
            return []
        seen.add(node)
        if self._value(node, "Kids") == "null":
            return [node if self._is_page(node) else None]
        pages = [page for kid in self._references(node, "Kids") for page in self._listed_in(kid, seen)]
        count = self._value(node, "Count")
        if None in pages and count.isdigit() and len(pages) < int(count) < MOST_PAGES_LOST:
            # A node that is lost stood for several pages.
            gap = pages.index(None)
            pages[gap:gap] = [None] * (int(count) - len(pages))
        return pages

    def listed_pages(self) -> list[int | None]:
        """The objects of the pages in order, with None for one that is lost."""
        objects = range(1, self.document.xref_length())
        roots = [
            each for each in self._references(self.document.pdf_catalog(), "Pages") if self._references(each, "Kids")
        ]
        if not roots:
            nodes = [each for each in objects if self._value(each, "Type") == "/Pages"]
            roots = [each for each in nodes if self._value(each, "Parent") == "null" and self._references(each, "Kids")]
        pages = self._listed_in(roots[-1], set()) if roots else []
        if pages and None not in pages:
            return pages
        # A page whose parent still exists but does not list it was deleted on purpose.
        listed = set(pages)
        found = self._in_file_order(
            [each for each in objects if each not in listed and self._value(each, "Type") == "/Page"]
        )
        orphans = [
            each for each in found if not any(self._references(up, "Kids") for up in self._references(each, "Parent"))
        ]
        if not pages:
            pages = [*self._in_order_of_parents(found)]
            # A file that is made for viewing while it loads starts with its count, and has its pages in order.
            with mapped(self.document.name) as data:
                stated = STATED_PAGE_COUNT.search(data[:1024])
            self.knows_page_count = stated is not None and int(stated[1]) >= len(pages)
            return pages + [None] * (int(stated[1]) - len(pages) if stated else 0)
        return [page if page is not None or not orphans else orphans.pop(0) for page in pages] + [*orphans]

    def _in_file_order(self, objects: list[int]) -> list[int]:
        """Those inside object streams stay in the order of their numbers."""
        with mapped(self.document.name) as data:
            starts = {int(match[1]): match.start() for match in reversed(list(OBJECT_START.finditer(data)))}
        return sorted(objects, key=starts.__getitem__) if starts.keys() >= set(objects) else objects

    def _in_order_of_parents(self, pages: list[int]) -> list[int]:
        groups = [
            [kid for up in self._references(page, "Parent") for kid in self._references(up, "Kids")] or [page]
            for page in pages
        ]
        found = set(pages)
        return [page for page in dict.fromkeys(kid for group in groups for kid in group) if page in found]

    def _inherit(self, page: int) -> None:
        ancestors = [page]
        while (parents := self._references(ancestors[-1], "Parent")) and parents[0] not in ancestors:
            ancestors.append(parents[0])
        for key in INHERITED:
            values = [value for node in ancestors if (value := self._value(node, key)) != "null"]
            if values and self._value(page, key) == "null":
                self.document.xref_set_key(page, key, values[0])
        if self._value(page, "MediaBox") == "null":
            self.document.xref_set_key(page, "MediaBox", A4_OR_LETTER)

    def _mend_stream(self, xref: int) -> bool:
        """Keeps the part of a stream that can be decoded. Returns whether that is all of it."""
        pymupdf.TOOLS.reset_mupdf_warnings()
        data = b""
        with suppress(*MUPDF_ERRORS):
            data = self.document.xref_stream(xref) or b""
            length = self._value(xref, "Length")
            is_short = length.isdigit() and len(self.document.xref_stream_raw(xref)) < int(length) * 0.9 - 32
            if not DAMAGE.search(pymupdf.TOOLS.mupdf_warnings()) and not is_short:
                return True
        if self._value(xref, "Subtype") != "/Image" or "Flate" in self._value(xref, "Filter"):
            self.document.update_stream(xref, data)
        return False

    def _is_sound(self, xref: int) -> bool:
        """Whether the object and all that it refers to are whole."""
        if xref not in self._sound:
            self._sound[xref] = True
            source = self._source(xref)
            is_whole = source != "null" and (not self.document.xref_is_stream(xref) or self._mend_stream(xref))
            self._sound[xref] = self._are_sound(LINK_TO_OTHER_PAGES.sub("", source)) and is_whole
        return self._sound[xref]

    def _are_sound(self, source: str) -> bool:
        return False not in [self._is_sound(int(number)) for number in REFERENCE.findall(source)]

    def mend_the_rest(self) -> bool:
        """Returns whether all that belongs to no page's drawing is whole, such as attachments and bookmarks."""
        rest = {xref: self._source(xref) for xref in range(1, self.document.xref_length()) if xref not in self._sound}
        streams = [xref for xref, source in rest.items() if source != "null" and self.document.xref_is_stream(xref)]
        if False in [self._mend_stream(xref) for xref in streams]:
            return False
        wanted = {int(number) for source in rest.values() for number in REFERENCE.findall(source)} - self._sound.keys()
        return not self.document.is_repaired or all(rest.get(xref, "null") != "null" for xref in wanted)

    def list_only(self, pages: list[int]) -> None:
        document, root = self.document, self.document.get_new_xref()
        kids = " ".join(f"{page} 0 R" for page in pages)
        document.update_object(root, f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>")
        document.xref_set_key(document.pdf_catalog(), "Pages", f"{root} 0 R")
        for page in pages:
            self._inherit(page)
            document.xref_set_key(page, "Parent", f"{root} 0 R")
            document.xref_set_key(page, "Type", "/Page")

    def _is_worth_keeping(self, index: int, is_complete: bool) -> bool:
        with suppress(*MUPDF_ERRORS):
            pymupdf.TOOLS.reset_mupdf_warnings()
            page = self.document[index]
            things = things_drawn(page)
            if is_complete:
                return bool(things) or not GARBLED.search(pymupdf.TOOLS.mupdf_warnings())
            text = page.get_text(flags=0).replace(" ", "").replace("\n", "")
            noise = sum(letter < " " or letter == "\ufffd" for letter in text)
            has_picture = any("image" in each or "imgmask" in each for each in things)
            has_own_font = any(self.document.extract_font(font[0])[3] for font in page.get_fonts())
            return bool(things) and (noise <= len(text) * MOST_NOISE or has_picture or has_own_font)
        return False

    def survivors(self, pages: list[int]) -> Iterator[Survivor]:
        self.list_only(pages)
        for index, page in enumerate(pages):
            is_complete = self._are_sound(f"{self._value(page, 'Contents')} {self._value(page, 'Resources')}")
            # The resources of an orphan may have been its parent's.
            is_complete &= self.knows_page_count or self._value(page, "Resources") != "null"
            if self._is_worth_keeping(index, is_complete):
                yield Survivor(page, is_complete)


def can_be_repaired(path: str, password: str | None) -> bool:
    if (document := open_damaged(path)) is None:
        return False
    with document, suppress(*MUPDF_ERRORS):
        if document.is_encrypted and not document.authenticate(password or ""):
            return True
        damaged = DamagedPdf(document)
        return any(damaged.survivors([page for page in damaged.listed_pages() if page is not None]))
    return False
