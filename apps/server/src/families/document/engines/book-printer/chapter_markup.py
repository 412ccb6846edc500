"""Makes a chapter a tree of XHTML that Chromium shows as a reading app would."""

import re
from urllib.parse import quote

from dom import EPUB_TYPE, Element, make, name_of, remove, replace, resolve_switches, text_of
from epub_book import Book, Chapter
from lxml import etree
from markup import OUTSIDE, parse_html
from mathml_core import MATHML, to_mathml_core

XHTML = "http://www.w3.org/1999/xhtml"
SVG = "http://www.w3.org/2000/svg"
XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
NOT_IN_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")
RIGHT_TO_LEFT = re.compile(r"(ar|fa|he|iw|ps|ur|yi)\b", re.I)


def new_page() -> Element:
    return etree.fromstring(f'<html xmlns="{XHTML}"><head/><body/></html>')


def body_of(root: Element) -> Element:
    return root.find(f"{{{XHTML}}}body")


def add(parent: Element, name: str, text: str | None = None, **attributes: str) -> Element:
    element = etree.SubElement(parent, f"{{{XHTML}}}{name}", attributes)
    element.text = text
    return element


def serialize(root: Element) -> bytes:
    return b"<!DOCTYPE html>" + NOT_IN_XML.sub(b"", etree.tostring(root, encoding="utf-8", with_tail=False))


def address_of(path: str) -> str:
    return f"/{quote(path)}"


def link_name(element: Element) -> str:
    """The attribute that holds the element's address."""
    return next((name for name in (XLINK_HREF, "src", "data") if name in element.attrib), "href")


def pictures_of(root: Element) -> list[Element]:
    return list(root.iter(f"{{{XHTML}}}img", f"{{{SVG}}}image"))


def sole_picture(root: Element) -> str | None:
    """The address of the picture, if the chapter has nothing else."""
    body = body_of(root)
    pictures = pictures_of(body)
    if len(pictures) != 1 or any(text_of(one) for one in body.iter("{*}text")):
        return None
    drawn = {name_of(one) for one in body.iter(f"{{{SVG}}}*")} - {"svg", "image", "g", "title", "desc"}
    words = body.xpath("boolean(.//text()[normalize-space()][not(ancestor::svg:svg)])", namespaces={"svg": SVG})
    return None if drawn or words else pictures[0].get(link_name(pictures[0]))


def _as_xhtml(root: Element) -> Element:
    if root.tag == f"{{{SVG}}}svg":
        page = new_page()
        for sheet in root.xpath("/processing-instruction('xml-stylesheet')"):
            add(page[0], "link", rel="stylesheet", href=sheet.get("href", ""))
        body_of(page).append(root)
        return page
    # The HTML parser supplies the namespaces and the body that a well-formed chapter may still lack.
    if body_of(root) is None or next(root.iter(f"{{{XHTML}}}svg", f"{{{XHTML}}}math"), None) is not None:
        root = parse_html(etree.tostring(root, encoding="unicode"), is_xhtml=True)
    for element in root.iter("{}*"):
        element.tag = f"{{{XHTML}}}{element.tag}"
    for element in root.iterfind(".//*[@epub_type]"):
        element.set(EPUB_TYPE, element.attrib.pop("epub_type"))
    if body_of(root) is None:
        add(root, "body")
    return root


def _resolve_files(book: Book, path: str, root: Element) -> None:
    for element in [*pictures_of(root), *root.iter("{*}link", "{*}object")]:
        link = element.get(link_name(element), "")
        if found := book.find(path, link) if link else None:
            element.set(link_name(element), address_of(found))
        elif name_of(element) == "img" and not link.startswith("data:") and "srcset" not in element.attrib:
            # The description takes the place of a missing picture, where the browser would draw a broken one.
            description = make(element, "span", element.get("alt"))
            description.attrib.update({"id": element.get("id")} if element.get("id") else {})
            replace(element, description)


def links_pictures(root: Element) -> bool:
    """Whether the chapter has pictures that lie outside the book."""
    links = (one.get(link_name(one), "") for one in root.iter("{*}img", "{*}image"))
    return any(OUTSIDE.match(link) and not link.startswith("data:") for link in links)


def tidy(book: Book, chapter: Chapter) -> Chapter:
    root = _as_xhtml(chapter.root)
    etree.strip_tags(root, etree.Comment, etree.ProcessingInstruction)
    etree.strip_elements(root, "{*}script", "{*}base", with_tail=False)
    for redirect in root.findall(".//{*}meta[@http-equiv]"):
        remove(redirect)
    resolve_switches(root)
    for folded in root.iter("{*}details"):
        folded.set("open", "open")
    for math in list(root.iter(f"{{{MATHML}}}math")):
        to_mathml_core(math)
    _resolve_files(book, chapter.path, root)
    # The language chooses between the Chinese and Japanese forms of a character.
    language = root.get(XML_LANG) or root.get("lang") or book.metadata("language")
    root.set("lang", language)
    if RIGHT_TO_LEFT.match(language) and book.is_right_to_left() and not root.get("dir"):
        root.set("dir", "rtl")
    return chapter._replace(root=root)
