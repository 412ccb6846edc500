"""The content of a page other than text: pictures, inline SVG, mathematics and form fields."""

import re
from base64 import b64decode
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from urllib.parse import unquote

from dom import Element, name_of, text_of
from lxml import etree
from markup import OUTSIDE, resolve
from nodes import Node, attributes, node, words
from page import Page
from picture_metadata import without_metadata

LENGTH = re.compile(r"\d+(\.\d+)?(px|%|cm|mm|in|pt)?")
MATHML_NAME = re.compile(r"m[a-z]+|semantics|none")
MATHML_ATTRIBUTE = re.compile(r"(?!on|href|src|style|id|class|xmlns)[a-z]+")
INLINE_PHOTO = re.compile(r"\s*data:(image/(?:jpe?g|png));base64,")
MAX_ICON_PIXELS = 48


def field_text(field: Element) -> str:
    if field.tag == "select":
        options = list(field.iter("option"))
        chosen = [option for option in options if option.get("selected") is not None]
        return ", ".join(map(text_of, chosen or options[:1]))
    kind, is_checked = field.get("type", "").lower(), field.get("checked") is not None
    if kind in ("checkbox", "radio"):
        return "☒" if is_checked else "☐"
    return "" if kind in ("hidden", "password", "file", "range", "color") else str(field.get("value", ""))


def mathml_of(math: Element) -> str:
    """Returns the MathML without links or scripts, or an empty string if it contains other elements."""
    copy = deepcopy(math)
    etree.strip_elements(copy, "annotation", "annotation-xml")
    for element in copy.iter("*"):
        if not MATHML_NAME.fullmatch(name_of(element)):
            return ""
        for name in [name for name in element.attrib if not MATHML_ATTRIBUTE.fullmatch(name)]:
            del element.attrib[name]
    return serialize(copy, "http://www.w3.org/1998/Math/MathML")


def serialize(element: Element, namespace: str) -> str:
    outer = etree.Element(element.tag, {key: value for key, value in element.items() if not key.startswith("xmlns")})
    outer.text = element.text
    outer.extend(deepcopy(child) for child in element)
    etree.cleanup_namespaces(outer)
    return str(etree.tostring(outer, encoding="unicode")).replace(element.tag, f'{element.tag} xmlns="{namespace}"', 1)


def link_of(element: Element) -> str:
    return next((str(value) for key, value in element.items() if key.endswith("href")), "")


class Pictures:
    """Saves a book's pictures and inline SVG as files. The filter finds them by a `saved:` address."""

    def __init__(self, read: Callable[[str], tuple[str, bytes] | None] = lambda _: None) -> None:
        self._read = read
        self._count = 0
        self.addresses: dict[str, str] = {}

    def save(self, media_type: str, content: bytes) -> str:
        self._count += 1
        Path(f"picture-{self._count}").write_bytes(without_metadata(content))
        return f"saved:{self._count}:{media_type}"

    def from_book(self, path: str) -> str | None:
        if path not in self.addresses and (found := self._read(path)):
            self.addresses[path] = self.save(*found)
        return self.addresses.get(path)

    def picture(self, page: Page, element: Element, address: str, style: Mapping[str, str]) -> Node:
        if inline := INLINE_PHOTO.match(address):
            # One that is not valid Base64 stays as it is.
            with suppress(ValueError):
                address = self.save(inline[1], b64decode(unquote(address[inline.end() :]) + "=="))
        elif page.path and not OUTSIDE.match(address):
            address = self.from_book(resolve(page.path, address)) or address
        sizes = {key: style.get(key) or element.get(key, "") for key in ("width", "height")}
        # With only one dimension set, the picture keeps its aspect ratio when it shrinks to fit the page.
        size = [
            (key, value) for key, value in sizes.items() if LENGTH.fullmatch(value) and key + value[-1] != "height%"
        ]
        caption = words(element.get("alt", "").strip())
        return node("Image", attributes(pairs=dict(size[:1])), caption, [address.strip(), element.get("title", "")])

    def inline_svg(self, page: Page, svg: Element) -> list[Node]:
        label = " ".join(map(text_of, svg.iter("text")))
        # Books wrap a picture in an SVG to fit it to the screen.
        if photos := list(svg.iter("image")):
            return [*(self.picture(page, etree.Element("img"), link_of(one), {}) for one in photos), *words(label)]
        width = page.style(svg).get("width") or svg.get("width") or "".join(svg.get("viewBox", "").split()[2:3])
        pixels = re.fullmatch(r"(\d+)(\.\d+)?(px)?", width)
        is_large = int(pixels[1]) > MAX_ICON_PIXELS if pixels else bool(page.path) or width.endswith("%")
        if not label and (not is_large or svg.get("aria-hidden") == "true"):
            return []
        for element in svg.iter("*"):
            if "xlink_href" in element.attrib:
                element.set("href", element.attrib.pop("xlink_href"))
        etree.strip_elements(svg, "script", with_tail=False)
        address = self.save("image/svg+xml", serialize(svg, "http://www.w3.org/2000/svg").encode())
        return [node("Image", attributes(), words(label), [address, ""])]
