"""Cleans the texts that describe a page's content: those in its streams, and those in the tags that point to it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import pikepdf
from page_content import content_of, is_form, resources_of, set_content
from pdf_objects import entry, items_of, remove_keys, tree_entries
from pikepdf import Dictionary, Name, Pdf, Stream, String
from terms import Term, find_in, without_terms

PROPERTY_WITH_TEXT = re.compile(rb"<<[^()<>]*(?:\(|<(?!<))")
COMMENT = re.compile(rb"%[ -~\x80-\xff]+")
MAX_DEPTH = 30

Fingerprint = tuple[str, bytes]


@dataclass
class Span:
    properties: Dictionary
    drawn: bytearray = field(default_factory=bytearray)

    @property
    def fingerprint(self) -> Fingerprint:
        return str([str(entry(self.properties, key)) for key in ("/MCID", "/ActualText", "/Alt")]), bytes(self.drawn)


def _spans(holder: Any, resources: Any, parsed: list[tuple[Any, list[Any]]], outer: list[Span]) -> Iterator[Span]:
    """Yields each marked part when it ends. `parsed` receives the streams, so that they can be written again."""
    instructions = pikepdf.parse_content_stream(holder)
    parsed.append((holder, instructions))
    spans = list(outer)
    for operands, operator in instructions:
        name, drawn = str(operator), b""
        last = operands[-1] if operands else None
        if name in ("BDC", "BMC"):
            properties = entry(resources, "/Properties", str(last)) if isinstance(last, Name) else last
            spans.append(Span(properties if isinstance(properties, Dictionary) else Dictionary()))
        elif name == "EMC" and len(spans) > len(outer):
            yield spans.pop()
        elif name in ("Tj", "TJ", "'", '"'):
            drawn = b"".join(bytes(each) for each in items_of(last) if isinstance(each, String))
        elif name in ("c", "v", "y"):
            drawn = b"c"
        elif name == "Do" and isinstance(target := entry(resources, "/XObject", str(last)), Stream):
            if not is_form(target):
                drawn = str(target.objgen).encode()
            elif len(outer) < MAX_DEPTH:
                yield from _spans(target, resources_of(target, resources), parsed, [*spans, Span(Dictionary())])
        for span in spans:
            span.drawn += drawn


class Descriptions:
    """Removes the ActualText of content that was changed, since it would still spell what is gone."""

    def __init__(self, original: Pdf, pdf: Pdf, terms: list[Term]) -> None:
        self.original, self.pdf, self.terms = original, pdf, terms
        self.parents = dict(tree_entries(entry(pdf.Root, "/StructTreeRoot", "/ParentTree"), "/Nums"))

    def _remove_from(self, holder: Any, keys: tuple[str, ...]) -> bool:
        # A text with a term in it is cleaned later, and keeps its other words.
        stale = [key for key in keys if key in holder and (len(keys) > 1 or not find_in(str(holder[key]), self.terms))]
        remove_keys(holder, *stale)
        return bool(stale)

    def remove_stale(self, index: int, has_areas: bool) -> None:
        before, page = self.original.pages[index].obj, self.pdf.pages[index].obj
        keys = ("/ActualText", "/Alt", "/E") if has_areas else ("/ActualText",)
        parsed: list[tuple[Any, list[Any]]] = []
        if not self.parents and b"BDC" not in content_of(before) and entry(before, "/Resources", "/XObject") is None:
            return
        old = {span.fingerprint: span for span in _spans(before, resources_of(before), [], [])}
        new = [(span.fingerprint, span) for span in _spans(page, resources_of(page), parsed, [])]
        if any([self._remove_from(span.properties, keys) for fingerprint, span in new if fingerprint not in old]):
            for holder, instructions in parsed:
                set_content(self.pdf, holder, pikepdf.unparse_content_stream(instructions))
        elements = items_of(self.parents.get(entry(page, "/StructParents")))
        for fingerprint in old.keys() - {each for each, _ in new}:
            number = entry(old[fingerprint].properties, "/MCID")
            element = elements[number] if isinstance(number, int) and 0 <= number < len(elements) else None
            for _ in range(MAX_DEPTH):
                if isinstance(element, Dictionary):
                    self._remove_from(element, keys)
                element = entry(element, "/P")


def clean_stream(pdf: Pdf, holder: Any, terms: list[Term]) -> set[Term]:
    """Takes the terms out of a stream's properties and comments, and returns those that were in its properties."""
    content = content_of(holder)
    has_comment = any(find_in(each.decode(errors="replace"), terms) for each in COMMENT.findall(content))
    if not has_comment and not PROPERTY_WITH_TEXT.search(content):
        return set()
    found = set()
    instructions = pikepdf.parse_content_stream(holder)
    for properties in (each for operands, _ in instructions for each in operands if isinstance(each, Dictionary)):
        for key, value in list(properties.items()):
            if isinstance(value, String) and key != "/Lang" and (hits := find_in(str(value), terms)):
                found |= {term for term, _, _ in hits}
                properties[key] = without_terms(str(value), terms)
    if found or has_comment:
        set_content(pdf, holder, pikepdf.unparse_content_stream(instructions))
    return found
