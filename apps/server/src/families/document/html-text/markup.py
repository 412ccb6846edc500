"""Parses a page or a chapter, and resolves its links."""

import posixpath
import re
import sys
from contextlib import suppress
from html.entities import html5
from urllib.parse import unquote

from dom import Element
from lxml import etree

if sys.platform == "darwin":
    from html5lib_tree import parse
else:
    from html5_parser import parse

XML = etree.XMLParser(resolve_entities=False, huge_tree=True, encoding="utf-8")
ENTITY = re.compile(r"&(\w+;)")
OUTSIDE = re.compile(r"[A-Za-z][\w+.-]*:|//")


def parse_html(markup: str, is_xhtml: bool = False) -> Element:
    return parse(markup, maybe_xhtml=is_xhtml, keep_doctype=False)


def parse_xhtml(markup: str) -> Element:
    """Falls back to the HTML parser, because many books are not well-formed XML and reading apps accept them."""

    def as_numbers(entity: re.Match[str]) -> str:
        return "".join(f"&#{ord(character)};" for character in html5.get(entity[1], entity[0]))

    with suppress(etree.XMLSyntaxError):
        return etree.fromstring(ENTITY.sub(as_numbers, markup).encode(), XML)
    return parse_html(markup, is_xhtml=True)


def resolve(base: str, link: str) -> str:
    """Resolves a link to a path inside the book."""
    path = unquote(re.split("[#?]", link)[0])
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(base), path)).lstrip("/") if path else base
