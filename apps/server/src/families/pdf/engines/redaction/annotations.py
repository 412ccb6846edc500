"""Removes notes, links and fields, with all that they hold."""

from collections.abc import Callable
from typing import Any

from marks import Box, covered_share
from pdf_objects import dictionaries_in, entry, items_of, remove_keys
from pikepdf import Dictionary, Name, Pdf

# In points. An area that reaches less far into a note or field only touches its border.
BORDER = 3
COVERED = 0.5


def _without(holder: Any, key: str, removed: Dictionary) -> None:
    if entry(holder, key) is not None:
        holder[key] = [each for each in items_of(holder[key]) if getattr(each, "objgen", None) != removed.objgen]


def _remove_field(form: Any, field: Dictionary) -> None:
    parent = entry(field, "/Parent")
    for holder, key in ((form, "/Fields"), (form, "/CO"), (parent, "/Kids")):
        _without(holder, key, field)
    remove_keys(field, *field.keys())
    if entry(parent, "/Kids") is not None and not items_of(parent.Kids):
        _remove_field(form, parent)


def remove_annotations(pdf: Pdf, page: Dictionary, is_removed: Callable[[Dictionary], bool]) -> list[str]:
    """Their pop-ups and replies go with them. Returns the subtypes of those that `is_removed` chose."""
    kept = [each if each.is_indirect else pdf.make_indirect(each) for each in dictionaries_in(page, "/Annots")]
    removed = [each for each in kept if is_removed(each)]
    subtypes = [str(entry(each, "/Subtype")) for each in removed]
    while removed:
        gone = {each.objgen for each in removed}
        for annotation in removed:
            if entry(annotation, "/Subtype") == Name.Widget:
                _remove_field(entry(pdf.Root, "/AcroForm"), annotation)
            # Tags and actions can still point to it.
            remove_keys(annotation, *annotation.keys())
        page.Annots = kept = [each for each in kept if each.objgen not in gone]
        removed = [
            each
            for each in kept
            if any(getattr(entry(each, key), "objgen", None) in gone for key in ("/IRT", "/Parent"))
        ]
    return subtypes


def is_covered(box: Box, cover: Box) -> bool:
    return covered_share(box, cover) >= COVERED


def reaches_into(area: Box, box: Box) -> bool:
    inner = (box[0] + BORDER, box[1] + BORDER, box[2] - BORDER, box[3] - BORDER)
    return covered_share(inner, area) > 0 or is_covered(box, area)
