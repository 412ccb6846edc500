"""Reads a book's table of contents."""

from collections.abc import Iterator
from typing import TypedDict

from book_links import Targets
from dom import Element, name_of, roles_of, text_of
from epub_book import Book, Chapter, parse_index
from markup import parse_xhtml

NCX_TYPE = "application/x-dtbncx+xml"


class Bookmark(TypedDict):
    title: str
    depth: int
    # None for a heading that leads nowhere itself.
    target: int | None


Entry = tuple[str, int, Element | None]


def _depth(element: Element) -> int:
    return sum(1 for _ in element.iterancestors(element.tag))


def _title(label: Element) -> str:
    for line_break in label.iter("{*}br"):
        line_break.tail = f" {line_break.tail or ''}"
    words = label.xpath(".//text()[not(parent::*[local-name() = 'rt' or local-name() = 'rp'])]")
    return " ".join("".join(words).split()) or str(label.xpath("string(@title | .//@alt)"))


def _from_navigation(book: Book, targets: Targets) -> Iterator[Entry]:
    for path in [book.path_of(one) for one in book.items.values() if "nav" in one.get("properties", "").split()][:1]:
        lists = list(parse_xhtml(book.text(path)).iter("{*}nav"))
        marked = [one for one in lists if "toc" in {*roles_of(one), *one.get("epub_type", "").split()}]
        for item in (item for one in (marked or lists)[:1] for item in one.iter("{*}li")):
            label = next((one for one in item if name_of(one) not in ("", "ol", "ul")), None)
            link = None if label is None else next(label.iter("{*}a"), label).get("href")
            title = (item.text or "").strip() if label is None else _title(label)
            yield title, _depth(item), targets.find(path, link) if link else None


def _from_ncx(book: Book, targets: Targets) -> Iterator[Entry]:
    paths = [book.path_of(one) for one in book.items.values()]
    for path in [one for one in paths if one and (book.type_of(one) == NCX_TYPE or one.endswith(".ncx"))][:1]:
        for point in parse_index(book.package.read(path)).iter("{*}navPoint"):
            link = point.xpath("string(*[local-name() = 'content']/@src)")
            title = " ".join(point.findtext("{*}navLabel/{*}text", "").split())
            yield title, _depth(point), targets.find(path, link)


def _from_headings(chapters: list[Chapter]) -> Iterator[Entry]:
    for chapter in chapters:
        for heading in chapter.root.iter("{*}h1", "{*}h2", "{*}h3"):
            if text_of(heading):
                yield _title(heading), int(name_of(heading)[1]), heading


def read_contents(book: Book, chapters: list[Chapter], targets: Targets) -> list[Bookmark]:
    """A table with a single entry, such as “Start”, is only there because the format demands one."""
    tables = [list(_from_navigation(book, targets)), list(_from_ncx(book, targets))]
    real = [table for table in tables if sum(target is not None for _, _, target in table) > 1]
    entries = real[0] if real else max([*tables, list(_from_headings(chapters))], key=len)
    return [
        Bookmark(title=title, depth=depth, target=None if target is None else targets.number(target))
        for title, depth, target in entries
    ]
