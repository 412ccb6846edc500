"""Builds one PDF from pages of others."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from bookmarks import write_bookmarks
from copy_pages import copy_pages
from document_properties import write_properties
from form_fields import write_form
from navigation import write_threads
from object_copier import Copier
from optional_content import write_layers
from page_labels import label_pages
from pdf_objects import entry
from pikepdf import Dictionary, Name, Page, Pdf
from source_pdf import Source
from structure_tree import write_structure_tree


class Choice(NamedTuple):
    source: Source
    # From 0.
    page: int
    # Clockwise, on top of the page's own rotation.
    rotate: int = 0


@dataclass
class Losses:
    links: int = 0
    form_logic: bool = False
    pdfa: bool = False


def rotate_page(page: Dictionary, degrees: int) -> None:
    if degrees % 360:
        page.Rotate = (int(entry(page, "/Rotate") or 0) + degrees) % 360


def _reserve_pages(result: Pdf, choices: list[Choice]) -> list[tuple[Copier, int]]:
    copiers: dict[Source, list[Copier]] = defaultdict(list)
    uses: Counter[tuple[Source, int]] = Counter()
    pages = []
    for source, index, _ in choices:
        own, earlier_uses = copiers[source], uses[source, index]
        uses[source, index] += 1
        if earlier_uses == len(own):
            own.append(Copier(source, result, own[0] if own else None))
        copier = own[earlier_uses]
        page = copier.pages[index] = copier.reserve(source.pages[index])
        page.Type = Name.Page
        result.pages.append(Page(page))
        pages.append((copier, index))
    return pages


def build_pdf(result: Pdf, choices: list[Choice]) -> Losses:
    """Adds the pages to an empty PDF, with all that belongs to them and nothing that belongs to other pages."""
    pages = _reserve_pages(result, choices)
    copiers = list(dict.fromkeys(copier for copier, _ in pages))
    firsts = [copier for copier in copiers if copier.first is copier]
    copied = [copy_pages(copier) for copier in copiers]
    for (copier, index), choice in zip(pages, choices, strict=True):
        rotate_page(copier.pages[index], choice.rotate)
    form_logic = write_form(result, [fields for fields, _ in copied])
    write_structure_tree(result, pages)
    write_layers(result, firsts)
    write_threads(result, firsts)
    write_bookmarks(result, firsts)
    label_pages(result, [(choice.source, choice.page) for choice in choices])
    return Losses(sum(links for _, links in copied), form_logic, pdfa=write_properties(result, firsts))
