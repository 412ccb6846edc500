"""The parts of a PDF, apart from its pages' content, in which a term can stand."""

from decimal import Decimal
from typing import NamedTuple

from marks import Box, box_around
from pdf_objects import entry, items_of
from pikepdf import Dictionary

KIND_OF_ANNOTATION = {"/Widget": "fields", "/Link": "links", "/FileAttachment": "attachments"}


class Place(NamedTuple):
    # One of the protocol's kinds of places.
    kind: str
    # The index of the page, and the place on it, of a note, field or link.
    page: int | None = None
    box: Box | None = None


def place_of_annotation(annotation: Dictionary, page: int) -> Place:
    sides = [float(each) for each in items_of(entry(annotation, "/Rect")) if isinstance(each, int | Decimal)]
    box = box_around([(sides[0], sides[1]), (sides[2], sides[3])]) if len(sides) == 4 else None
    return Place(KIND_OF_ANNOTATION.get(str(entry(annotation, "/Subtype")), "notes"), page, box)
