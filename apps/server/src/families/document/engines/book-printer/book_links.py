"""Numbers the places that links and bookmarks lead to, since they may end up in different parts of the PDF."""

import re
from urllib.parse import unquote

from chapter_markup import body_of, link_name
from dom import NOTE_ROLES, Element, roles_of
from epub_book import Book, Chapter

INNER_LINK = "book-target:"
OUTER_LINK = re.compile(r"(https?|ftp|mailto|tel):", re.I)


class Targets:
    def __init__(self, book: Book, chapters: list[Chapter]) -> None:
        self._book = book
        self._numbers: dict[Element, int] = {}
        self._ids = {chapter.path: self._ids_of(chapter.root) for chapter in chapters}

    @staticmethod
    def _ids_of(root: Element) -> dict[str, Element]:
        body = body_of(root)
        named = {one.get("name"): one for one in reversed(body.findall(".//{*}a[@name]"))}
        return named | {one.get("id"): one for one in reversed(body.findall(".//*[@id]"))} | {"": body}

    def find(self, base: str, link: str) -> Element | None:
        """A link to an id that its chapter lacks leads to the chapter's start."""
        ids = self._ids.get(base if link.startswith("#") else self._book.find(base, link) or "")
        fragment = link.strip().partition("#")[2]
        return ids.get(fragment, ids.get(unquote(fragment), ids[""])) if ids else None

    def number(self, target: Element) -> int:
        return self._numbers.setdefault(target, len(self._numbers))

    def within(self, root: Element) -> dict[int, Element]:
        return {self._numbers[one]: one for one in root.iter() if one in self._numbers}

    def rewrite_links(self, chapter: Chapter) -> None:
        """Also marks the notes, which the book may hide."""
        for element in chapter.root.iterfind(".//*[@id]"):
            if roles_of(element) & NOTE_ROLES:
                element.set("data-filewright-note", "")
        for link in chapter.root.iter("{*}a", "{*}area"):
            address = link.get(name := link_name(link))
            if address is None or OUTER_LINK.match(address.strip()):
                continue
            if (target := self.find(chapter.path, address)) is None:
                del link.attrib[name]
                continue
            link.set(name, f"{INNER_LINK}{self.number(target)}")
            if "noteref" in roles_of(link):
                target.set("data-filewright-note", "")
