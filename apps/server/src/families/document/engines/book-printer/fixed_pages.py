"""Finds the pages that do not flow: the cover, and those of a fixed-layout book."""

import re
from typing import NamedTuple

from chapter_markup import SVG, address_of, body_of, link_name, pictures_of, sole_picture
from epub_book import Book, Chapter

APPLE_OPTIONS = "META-INF/com.apple.ibooks.display-options.xml"
NUMBER = r"(\d+(?:\.\d+)?)"

Size = tuple[float, float]


class FixedPage(NamedTuple):
    """Either a chapter that was designed for a window of `size`, or a picture that fills the paper."""

    chapter: Chapter | None
    size: Size | None = None
    picture: str | None = None


def _is_fixed_book(book: Book) -> bool:
    is_for_apple = re.search(r"""fixed-layout["']\s*>\s*true""", book.text(APPLE_OPTIONS))
    return book.meta("rendition:layout") == "pre-paginated" or book.meta("fixed-layout") == "true" or bool(is_for_apple)


def _window_of(book: Book, chapter: Chapter) -> Size | None:
    viewport = " ".join(one.get("content", "") for one in chapter.root.iterfind(".//{*}meta[@name='viewport']"))
    drawing = body_of(chapter.root).find(f".//{{{SVG}}}svg[@viewBox]")
    for sides in (
        [side for name in ("width", "height") for side in re.findall(rf"{name}\s*=\s*{NUMBER}", viewport)],
        re.findall(NUMBER, book.meta("original-resolution")),
        [] if drawing is None else re.findall(NUMBER, drawing.get("viewBox"))[2:],
    ):
        if len(sides) == 2 and all(1 <= float(side) <= 20_000 for side in sides):
            return float(sides[0]), float(sides[1])
    return None


def _cover_of(book: Book) -> str | None:
    cover = book.cover()
    return address_of(cover) if cover and book.type_of(cover).startswith("image/") else None


def with_fixed_pages(book: Book, chapters: list[Chapter]) -> list[Chapter | FixedPage]:
    is_fixed_book, cover = _is_fixed_book(book), _cover_of(book)
    cover_pages = {book.path_of(one) for one in book.index.iterfind(".//{*}reference[@type='cover']")}
    pages: list[Chapter | FixedPage] = []
    has_cover = False
    for index, chapter in enumerate(chapters):
        is_fixed = "layout-pre-paginated" in chapter.properties or (
            is_fixed_book and "layout-reflowable" not in chapter.properties
        )
        picture = sole_picture(chapter.root)
        is_cover = bool(picture) and (picture == cover or chapter.path in cover_pages)
        shown = [one.get(link_name(one)) for one in pictures_of(chapter.root)]
        has_cover |= index == 0 and (is_cover or is_fixed or cover in shown) or index == 1 and is_cover
        # An SVG around a picture is the usual way to ask for a whole page.
        is_plate = body_of(chapter.root).find(f".//{{{SVG}}}image") is not None
        if is_fixed and (size := _window_of(book, chapter)):
            pages.append(FixedPage(chapter, size))
        elif picture and (is_fixed or is_cover or is_plate):
            pages.append(FixedPage(chapter, picture=picture))
        else:
            pages.append(chapter)
    return pages if has_cover or not cover else [FixedPage(None, picture=cover), *pages]
