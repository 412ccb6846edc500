"""The names of WordprocessingML, and helpers that read and edit its tree."""

from collections.abc import Iterable
from copy import deepcopy
from functools import cache
from typing import Any, TypeAlias

from lxml import etree
from ooxml_namespaces import namespaces

Element: TypeAlias = Any

NAMESPACES = namespaces("w r m mc wp a pic dgm w14 v")
OFF = ("0", "false", "off")


@cache
def tag(name: str) -> str:
    """The full name of "a:t", or of "t" in Word's own namespace."""
    prefix, _, local = name.rpartition(":")
    return f"{{{NAMESPACES[prefix or 'w']}}}{local}"


def tags(names: str) -> tuple[str, ...]:
    return tuple(map(tag, names.split()))


P, R, T, VAL = tags("p r t val")
RUNS = tags("r m:r")
RUN_PROPERTIES = tags("rPr m:rPr")
GRAPHICS = tags("drawing pict object")
SHOWN = (*tags("t m:t sym noBreakHyphen footnoteReference endnoteReference"), *GRAPHICS)


def child(parent: Element | None, *path: str) -> Element | None:
    for name in path:
        if parent is None:
            break
        parent = next(parent.iterchildren(tag(name)), None)
    return parent


def every(root: Element, names: str) -> list[Element]:
    """Returns a list in document order, so the tree can be changed while iterating over it."""
    return list(root.iter(*tags(names)))


def ancestor(element: Element, name: str) -> Element | None:
    return next(element.iterancestors(tag(name)), None)


def attribute(element: Element | None, name: str) -> str:
    return "" if element is None else str(element.get(tag(name), ""))


def value(parent: Element | None, *path: str) -> str:
    return attribute(child(parent, *path), "val")


def integer(text: str, default: int = 0) -> int:
    try:
        return int(text)
    except ValueError:
        return default


def is_on(switch: Element | None) -> bool:
    return switch is not None and switch.get(VAL) not in OFF


def text_of(element: Element) -> str:
    return "".join(text.text or "" for text in element.iter(T))


def shows_something(element: Element) -> bool:
    return any(found.tag != T or (found.text or "").strip() for found in element.iter(*SHOWN))


def make(name: str, *children: Element, **attributes: object) -> Element:
    element = etree.Element(tag(name), {tag(key): str(given) for key, given in attributes.items()})
    element.extend(children)
    return element


def make_text(text: str, name: str = "t") -> Element:
    element = make(name)
    element.text = text
    element.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    return element


def make_run(text: str, like: Element | None = None) -> Element:
    """Makes a run of text, with the formatting of the run `like`."""
    formatting = child(like, "rPr")
    return make("r", *([] if formatting is None else [deepcopy(formatting)]), make_text(text))


def properties(element: Element) -> Element:
    """The rPr of a run, the pPr of a paragraph or the tcPr of a cell, which is added if it is missing."""
    found = element.find(f"{element.tag}Pr")
    if found is None:
        element.insert(0, found := etree.Element(f"{element.tag}Pr"))
    return found


def set_property(element: Element, new: Element) -> None:
    remove(*properties(element).findall(new.tag))
    properties(element).append(new)


def remove(*elements: Element | None) -> None:
    for element in elements:
        if element is not None and (parent := element.getparent()) is not None:
            parent.remove(element)


def replace(old: Element, new: Iterable[Element]) -> None:
    for element in list(new):
        old.addprevious(element)
    remove(old)


def contents(element: Element) -> list[Element]:
    """The children, without the element's own properties."""
    return [inner for inner in element if inner.tag != f"{element.tag}Pr" and inner.tag not in RUN_PROPERTIES]


def prepend(paragraph: Element, elements: list[Element]) -> None:
    for element in reversed(elements):
        properties(paragraph).addnext(element)


def next_paragraph(paragraph: Element) -> Element | None:
    """The paragraph that would join this one if its mark were removed."""
    following = next(paragraph.itersiblings(P, tag("tbl")), None)
    return following if following is not None and following.tag == P else None


def remove_paragraph_mark(paragraph: Element) -> None:
    """The mark stores the formatting, so the text gets the formatting of the next paragraph."""
    if (following := next_paragraph(paragraph)) is not None:
        prepend(following, contents(paragraph))
        remove(paragraph)
    elif not shows_something(paragraph):
        remove(paragraph)
