"""Copies pages with their annotations."""

from form_fields import FieldCopies
from object_copier import Copier
from pdf_objects import dictionaries_in, entry
from pikepdf import Array, Dictionary, Name
from source_pdf import inner_target
from used_resources import ResourceTrimmer

# Other modules write these anew.
PAGE_KEYS_REBUILT = {"/Parent", "/Annots", "/B", "/StructParents"}
# A drawing program keeps its whole document here, with every page.
PRIVATE_DATA = "/PieceInfo"


def copy_pages(copier: Copier) -> tuple[FieldCopies, int]:
    """Fills the reserved pages. Also returns the number of links that led to a page that is left out."""
    source = copier.source
    annotations: list[tuple[Dictionary, Dictionary]] = []
    links_lost = 0
    for index, page in copier.pages.items():
        if copier.leaves_pages_out:
            source.index(ResourceTrimmer).trim_page(source.pages[index])
        kept = []
        for annotation in dictionaries_in(source.pages[index], "/Annots"):
            if entry(annotation, "/Subtype") == Name.Link and (target := inner_target(annotation)) is not None:
                place = source.place_of(target)
                if place is None or place.page not in copier.first.pages:
                    links_lost += place is not None
                    continue
            kept.append(copier.reserve(annotation))
            annotations.append((annotation, kept[-1]))
            if "/P" in annotation:
                kept[-1].P = page
        if kept:
            page.Annots = Array(kept)
    fields = FieldCopies(copier, [pair for pair in annotations if entry(pair[0], "/Subtype") == Name.Widget])
    for annotation, copy in annotations:
        copier.fill(copy, annotation, without=("/P", "/StructParent"))
    without = PAGE_KEYS_REBUILT | ({PRIVATE_DATA} if copier.leaves_pages_out else set())
    for index, page in copier.pages.items():
        copier.fill(page, source.pages[index], without)
    fields.fill()
    return fields, links_lost
