"""Rewrites what calibre's writers would drop or corrupt: notes, mathematics, list numbers and tables."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote, urldefrag

from calibre.ebooks.oeb.stylizer import Stylizer
from cell_places import place_cells
from dom import (
    NOTE_ROLES,
    Element,
    Styles,
    add_style,
    append_text,
    is_unraised_note_number,
    make,
    name_of,
    remove,
    replace,
    resolve_switches,
    roles_of,
)
from generated_text import add_generated_text
from linear_math import linear_math
from list_labels import BULLETS, format_number, items_of, numbers_of, style_of, write_label

XHTML = "http://www.w3.org/1999/xhtml"
SHOWS_MATHML = ("epub", "pdf")
KEEPS_STYLE_SHEETS = ("epub", "pdf", "azw3", "htmlz")
LACKS_LISTS = ("fb2", "lrf", "txt")
LACKS_TABLES = ("fb2", "lrf", "txt")
LACKS_STRIKETHROUGH = ("lrf", "txt")
BLOCKS = ("aside", "section", "article", "figure", "figcaption", "details", "summary", "dt", "dd", "caption")


def rename(element: Element, name: str) -> None:
    element.tag = f"{{{XHTML}}}{name}"


def styles_of(book: Any, chapter: Any, options: Any) -> Styles:
    stylizer = Stylizer(chapter.data, chapter.href, book, options, options.output_profile)
    styles = {}
    for element in chapter.data.iter("{*}*"):
        style = stylizer.style(element)
        pseudo = style.pseudo_classes(None).items()
        styles[element] = style.cssdict() | {
            f"{name}:{key}": value for name, one in pseudo for key, value in one.items()
        }
    return styles


def find_notes(chapters: list[Any]) -> Iterator[Element]:
    marks = (
        urldefrag(chapter.abshref(link.get("href")))
        for chapter in chapters
        for link in chapter.data.iterfind(".//{*}a[@href]")
        if "noteref" in roles_of(link)
    )
    targets = {(path, unquote(id)) for path, id in marks}
    for chapter in chapters:
        for element in chapter.data.iterfind(".//*[@id]"):
            if roles_of(element) & NOTE_ROLES or (chapter.href, element.get("id")) in targets:
                yield element


def reveal(note: Element, styles: Styles) -> None:
    """Unhides a note. Reading apps show it in a pop-up, but other formats have no pop-ups."""
    for element in (note, *note.iterancestors()):
        style = styles.get(element, {})
        if element.attrib.pop("hidden", None) is not None or style.get("display") == "none":
            add_style(element, f"display: {'inline' if name_of(element) in ('span', 'a') else 'block'} !important")
        if style.get("visibility") == "hidden":
            add_style(element, "visibility: visible !important")


def keep_list_types(root: Element) -> None:
    """Copies each list's `type` attribute to its style, because calibre removes the attribute."""
    for listing in root.iterfind(".//{*}ol[@type]"):
        if "list-style" not in listing.get("style", ""):
            add_style(listing, f"list-style-type: {style_of(listing, {})}")


def lists_to_text(root: Element, styles: Styles, target: str) -> None:
    for listing in list(root.iter("{*}ol", "{*}ul")):
        style, items = style_of(listing, styles), items_of(listing, styles)
        numbers = numbers_of(listing, items)
        is_plain = style in BULLETS or (style == "decimal" and numbers == list(range(1, len(items) + 1)))
        if is_plain and target not in LACKS_LISTS and not (style == "none" and name_of(listing) == "ol"):
            continue
        for item, number in zip(items, numbers, strict=True):
            if style != "none":
                write_label(item, "•" if style in BULLETS else f"{format_number(number, style)}.")
            rename(item, "div")
            add_style(item, "display: block")
        rename(listing, "div")
        add_style(listing, "margin-left: 1.5em")


def tables_to_text(root: Element) -> None:
    """Each row becomes a paragraph, with bars between its cells."""
    for table in reversed(list(root.iter("{*}table"))):
        rows = list(table.iter("{*}tr"))
        for row, cells in zip(rows, place_cells(rows, lambda _: False), strict=True):
            row.text, column = None, 0
            for cell in cells:
                for part in cell.element.iter("{*}p", "{*}div"):
                    rename(part, "span")
                    add_style(part, "display: inline; margin: 0")
                    append_text(part, " ")
                rename(cell.element, "b" if name_of(cell.element) == "th" else "span")
                add_style(cell.element, "display: inline")
                cell.element.addprevious(make(row, "span", " | " * (cell.column - column)))
                column = cell.column
            rename(row, "div")
    for part in root.iter("{*}table", "{*}thead", "{*}tbody", "{*}tfoot"):
        rename(part, "div")


def ruby_to_text(root: Element) -> None:
    for bracket in list(root.iter("{*}rp")):
        remove(bracket)
    for reading in root.iter("{*}rt"):
        reading.text = f"({reading.text or ''}"
        append_text(reading, ")")
        rename(reading, "span")


def simplify(root: Element, styles: Styles, target: str) -> None:
    """Rewrites a chapter for formats that support only basic HTML."""
    add_generated_text(root, styles)
    lists_to_text(root, styles, target)
    ruby_to_text(root)
    if target in LACKS_TABLES:
        tables_to_text(root)
    for element in list(root.iter("{*}*")):
        style, name = styles.get(element, {}), name_of(element)
        if element.get("hidden") is not None:
            remove(element)
        elif name in BLOCKS and (name != "caption" or target in LACKS_TABLES):
            rename(element, "div")
        elif name == "span" and style.get("vertical-align") in ("super", "sub"):
            rename(element, style["vertical-align"][:3])
        elif name == "a" and is_unraised_note_number(element) and style.get("vertical-align") != "super":
            element.append(make(element, "sup", element.text))
            element.text = None
        elif target in LACKS_STRIKETHROUGH and "line-through" in style.get("text-decoration", ""):
            element.text = f"~~{element.text or ''}"
            append_text(element, "~~")


def adapt_book(book: Any, options: Any, target: str) -> None:
    chapters = [item for item in book.spine if hasattr(item.data, "iter")]
    notes = [] if target == "epub" else list(find_notes(chapters))
    is_simple = target not in KEEPS_STYLE_SHEETS
    sheets = [item.data.cssText for item in book.manifest if is_simple and hasattr(item.data, "cssText")]
    has_text_styles = any(word in str(sheet) for sheet in sheets for word in ("content:", "super", "sub;", "-through"))
    for chapter in chapters:
        root = chapter.data
        own_notes = [note for note in notes if note.getroottree().getroot() is root]
        # Computing the styles is slow, and most chapters do not need them.
        has_lists = next(root.iter("{*}ol", "{*}ul", "{*}del", "{*}s", "{*}strike"), None) is not None
        needs_styles = own_notes or (is_simple and (has_lists or has_text_styles))
        keep_list_types(root)
        styles = styles_of(book, chapter, options) if needs_styles else {}
        for note in own_notes:
            reveal(note, styles)
        if target != "epub":
            resolve_switches(root)
            for folded in root.iter("{*}details"):
                folded.set("open", "open")
        for math in [] if target in SHOWS_MATHML else list(root.iter("{*}math")):
            line = linear_math(math, XHTML)
            if math.get("display") == "block":
                rename(line, "div")
                add_style(line, "text-align: center")
            replace(math, line)
        if is_simple:
            simplify(root, styles, target)
