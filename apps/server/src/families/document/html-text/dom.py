"""Small helpers for the lxml tree of a page or a chapter, with or without namespaces."""

from collections.abc import Mapping
from typing import Any

Element = Any
# The computed CSS declarations of each element. Those of a pseudo-element have a prefix: `before:content`.
Styles = Mapping[Element, Mapping[str, str]]

EPUB_TYPE = "{http://www.idpf.org/2007/ops}type"
NOTE_ROLES = {"footnote", "endnote", "rearnote", "note"}
NOTE_LIST_ROLES = {"footnotes", "endnotes", "rearnotes"}


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def text_of(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def roles_of(element: Element) -> set[str]:
    """The element's roles, from `epub:type` and ARIA."""
    kinds = f"{element.get(EPUB_TYPE, '')} {element.get('role', '')}"
    return {kind.removeprefix("doc-") for kind in kinds.split()}


def is_unraised_note_number(link: Element) -> bool:
    """Whether this is a note's number without a superscript, which would join a number before it."""
    is_raised = any(name_of(one) == "sup" for one in link.iterancestors())
    return not len(link) and not is_raised and "noteref" in roles_of(link) and text_of(link).isdigit()


def parse_int(text: str | None, default: int) -> int:
    try:
        return int((text or "").strip()[:10])
    except ValueError:
        return default


def make(like: Element, name: str, text: str | None = None) -> Element:
    """A new element in the namespace of another."""
    element = like.makeelement(like.tag.removesuffix(name_of(like)) + name)
    element.text = text
    return element


def add_style(element: Element, declarations: str) -> None:
    element.set("style", f"{element.get('style', '')}; {declarations}".lstrip("; "))


def prepend_text(element: Element, text: str) -> None:
    element.text = text + (element.text or "")


def append_text(element: Element, text: str) -> None:
    if len(element):
        element[-1].tail = (element[-1].tail or "") + text
    else:
        element.text = (element.text or "") + text


def replace(old: Element, new: Element) -> None:
    new.tail = old.tail
    old.getparent().replace(old, new)


def remove(element: Element) -> None:
    """Removes an element, but keeps the text that follows it."""
    replace(element, make(element.getparent(), "span"))


def resolve_switches(root: Element) -> None:
    """An `epub:switch` has several versions of the same content. This keeps the MathML, or else the default."""
    for switch in list(root.iter("{*}switch")):
        cases = [case for case in switch if name_of(case) in ("case", "default")]
        if cases:
            chosen = next((case for case in cases if "MathML" in case.get("required-namespace", "")), cases[-1])
            chosen.tag = make(switch.getparent(), "span").tag
            replace(switch, chosen)
