"""Makes an HTML body safe to open: it runs nothing, fetches nothing, and its styles stay inside it."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

import css_inline
import nh3
import tinycss2
from layout_tables import flatten_layout
from lxml import etree, html
from mail_markup import make_lists, make_paragraphs, replace_wingdings

PARSER = html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
INLINER = css_inline.CSSInliner(load_remote_stylesheets=False)
NEVER_SHOWN = ("script", "style", "title", "xml", "noscript", "template", "iframe", "svg", "select", "textarea")
TAGS = nh3.ALLOWED_TAGS - {"area", "map"} | {"font", "big", "tfoot", "address", "section", "main"}
ATTRIBUTES = {
    "*": {"style", "dir", "lang", "align", "valign", "width", "height", "bgcolor", "border", "type"},
    "a": {"href"},
    "img": {"src", "alt"},
    "font": {"color", "face", "size"},
    "table": {"cellpadding", "cellspacing"},
    "ol": {"start"},
    "li": {"value"},
    **{cell: {"colspan", "rowspan"} for cell in ("td", "th")},
}
LINK_SCHEMES = {"http", "https", "mailto", "tel"}
# Without `position` and `overflow`, nothing can cover the headers or be cut off. Word's `page` would start a page.
PROPERTIES = re.compile(
    r"(background|border|font|list-style|margin|padding|text)(-[a-z-]+)?|(min-|max-)?(width|height)|color|display"
    r"|float|clear|direction|line-height|letter-spacing|vertical-align|white-space|word-break|table-layout|box-sizing"
    r"|visibility|opacity|flex(-[a-z]+)?|justify-content|align-items|gap"
)
SAFE_FUNCTIONS = {"rgb", "rgba", "hsl", "hsla"}
HIDES = re.compile(r"(?<![\w-])(display\s*:\s*none|opacity\s*:\s*0(?![.\d]))", re.I)
IS_FLAT = re.compile(r"(?=.*overflow\s*:\s*hidden).*?(?<![\w-])(max-)?height\s*:\s*0(?![.\d])", re.I | re.S)
STYLE_SHEET = re.compile(r"(<style\b[^<>]*>)(.*?)(?=</style|\Z)", re.I | re.S)
DESKTOP = re.compile(r"\s*((only\s+)?(screen|all)(\s+and)?\s*)?(\(\s*min-width\s*:\s*\d{1,3}px\s*\)\s*)?", re.I)
EMBEDDED_PICTURE = re.compile(r"data:image/(png|jpe?g|gif|webp|bmp);base64,", re.I)
TINY = re.compile(r"(?<![\w-])(width|height)\s*:\s*[0-3](px)?\s*(;|!|$)", re.I)


def for_desktop(sheet: re.Match[str]) -> str:
    """The inliner skips media rules. Those for wide screens put a newsletter's columns side by side."""
    rules = [
        tinycss2.serialize(rule.content or []) if rule.type == "at-rule" else rule.serialize()
        for rule in tinycss2.parse_stylesheet(sheet[2], skip_comments=True)
        if rule.type == "qualified-rule"
        or (
            rule.type == "at-rule"
            and rule.lower_at_keyword == "media"
            and DESKTOP.fullmatch(tinycss2.serialize(rule.prelude))
        )
    ]
    return sheet[1] + "".join(rules)


def is_safe(token: Any) -> bool:
    if token.type == "function":
        return token.lower_name in SAFE_FUNCTIONS and all(map(is_safe, token.arguments))
    return token.type in ("ident", "hash", "string", "number", "percentage", "dimension", "literal", "whitespace")


@lru_cache(maxsize=1000)
def safe_style(style: str) -> str:
    return ";".join(
        f"{one.lower_name}:{tinycss2.serialize(filter(is_safe, one.value)).strip()}{'!important' * one.important}"
        for one in tinycss2.parse_blocks_contents(style)
        if one.type == "declaration" and PROPERTIES.fullmatch(one.lower_name)
    )


def safe_attribute(_tag: str, name: str, value: str) -> str | None:
    if name == "href":
        return value if value.strip().partition(":")[0].lower() in LINK_SCHEMES else None
    if name == "src":
        return value if EMBEDDED_PICTURE.match(value) else None
    return safe_style(value) or None if name == "style" else value


def is_hidden(element: Any) -> bool:
    style = element.get("style", "")
    return element.get("hidden") is not None or bool(HIDES.search(style) or IS_FLAT.match(style))


def is_tracking_pixel(picture: Any) -> bool:
    sides = (picture.get(side, "").removesuffix("px") for side in ("width", "height"))
    return any(side in ("0", "1", "2", "3") for side in sides) or bool(TINY.search(picture.get("style", "")))


def parse_body(markup: str) -> Any:
    """Returns the body as a `div`, with all styles in its elements' attributes."""
    with suppress(css_inline.InlineError):
        markup = INLINER.inline(STYLE_SHEET.sub(for_desktop, markup))
    root = etree.fromstring(re.sub(r"</(body|html)\s*>", "", markup, flags=re.I).encode() + b"<span>", PARSER)
    body = root.find("body") if root.find("body") is not None else root
    colours = {"background-color": body.attrib.pop("bgcolor", ""), "color": body.get("text", "")}
    style = "".join(f"{name}:{value};" for name, value in colours.items() if value) + body.get("style", "")
    body.tag, body.tail = "div", None
    body.set("style", f"{style};display:flow-root;height:auto!important;opacity:1")
    body.set("dir", body.get("dir") or root.get("dir") or "auto")
    return body


def clean_html(markup: str, find_picture: Callable[[str], str | None], keeps_layout: bool) -> tuple[str, bool]:
    """`find_picture` gives a data URL for an address. Returns the HTML, and whether it lacks a picture that matters."""
    body = parse_body(markup)
    etree.strip_elements(body, *NEVER_SHOWN, with_tail=False)
    for element in [one for one in body.iterdescendants("*") if is_hidden(one)]:
        element.drop_tree()
    lacks_pictures = False
    for picture in list(body.iter("img")):
        address = picture.get("src", "").strip()
        if found := address if EMBEDDED_PICTURE.match(address) else find_picture(address):
            picture.set("src", found)
            continue
        matters = bool(address) and not is_tracking_pixel(picture)
        lacks_pictures |= matters
        picture.tag, picture.text = "span", f" {picture.get('alt', '')} " if matters else ""
        picture.attrib.clear()
    replace_wingdings(body)
    make_lists(body)
    if not keeps_layout:
        flatten_layout(body)
        make_paragraphs(body)
    # The sanitiser comes last, so that no later step can undo its work.
    cleaned = nh3.clean(
        html.tostring(body, encoding="unicode"),
        tags=TAGS,
        attributes=ATTRIBUTES,
        attribute_filter=safe_attribute,
        url_schemes=LINK_SCHEMES | {"data"},
    )
    return cleaned, lacks_pictures
