"""A parsed web page or chapter, with its computed styles."""

import re
from collections.abc import Callable, Mapping
from urllib.parse import unquote

from cascade import applies, compute_styles
from dom import EPUB_TYPE, Element, name_of, resolve_switches
from generated_text import add_generated_text
from lxml import etree
from markup import OUTSIDE, resolve

IMPORT = re.compile(r"""@import\s+(?:url\(\s*)?["']?([^"')\s;]+)["']?\s*\)?([^;]*);""")
NEVER_SHOWN = {"head", "title", "script", "style", "template", "datalist", "rp", "noframes", "noembed", "source"}
ZERO = re.compile(r"0[a-z%]*")
FAR_OFF = re.compile(r"-\d{4,}px|-\d{3,}r?em|-999px")
CLIPPED = re.compile(r"rect\(\s*[01](px)?[\s,]+[01](px)?[\s,]+[01]|inset\((50|100)%")


class Page:
    def __init__(self, root: Element, path: str = "", read: Callable[[str], str] = lambda _: "") -> None:
        """`path` is a chapter's path in its book, and `read` returns another file of that book."""
        self.root, self.path, self._read = root, path, read
        etree.strip_tags(root, etree.Comment, etree.ProcessingInstruction)
        for element in root.iter("*"):
            element.tag = name_of(element)
            if kinds := element.get("epub_type"):
                element.set(EPUB_TYPE, kinds)
        resolve_switches(root)
        self.styles = compute_styles(root, self._sheets())
        add_generated_text(root, self.styles)

    def style(self, element: Element) -> Mapping[str, str]:
        return self.styles.get(element, {})

    def target_of(self, link: str) -> str | None:
        """The `path#id` of a link's target, or None if the target is outside the document."""
        if not (link.startswith("#") or (self.path and link and not OUTSIDE.match(link))):
            return None
        return f"{resolve(self.path, link)}#{unquote(link.partition('#')[2])}"

    def is_hidden(self, element: Element) -> bool:
        name, style = element.tag, self.style(element)
        # Some pages are hidden until a script shows them, and scripts do not run here.
        if name in ("html", "body"):
            return False
        if name in NEVER_SHOWN or (name == "dialog" and element.get("open") is None):
            return True
        if element.get("hidden") not in (None, "until-found") and "display" not in style:
            return True
        if not style:
            return False
        is_placed = style.get("position") in ("absolute", "fixed")
        is_flat = any(ZERO.fullmatch(style.get(key, "")) for key in ("height", "max-height"))
        return bool(
            style.get("display") == "none"
            or (is_flat and style.get("overflow") == "hidden")
            or (is_placed and any(FAR_OFF.fullmatch(style.get(side, "")) for side in ("left", "top")))
            or (is_placed and any(CLIPPED.match(style.get(key, "")) for key in ("clip", "clip-path")))
        )

    def _sheets(self) -> list[str]:
        sheets = []
        for element in self.root.iter("style", "link"):
            is_linked = element.get("rel", "").lower() == "stylesheet"
            if (element.tag == "style" or is_linked) and applies(element.get("media", "")):
                path = resolve(self.path, element.get("href", ""))
                sheet = self._read(path) if is_linked else element.text or ""
                sheets += [self._read(resolve(path, link)) for link, media in IMPORT.findall(sheet) if applies(media)]
                sheets.append(sheet)
        return [sheet for sheet in sheets if sheet]
