"""Copies what belongs to a whole document: metadata, language, viewer settings, attachments and scripts."""

from itertools import count
from typing import Any

from navigation import named_destinations
from object_copier import Copier
from pdf_objects import dictionaries_in, entry, name_tree, remove_keys, tree_entries
from pdf_standards import PDF_A, PDF_UA, claim_of, output_profiles, remove_properties, withdraw_claim
from pikepdf import Array, Dictionary, Pdf, String

FROM_FIRST_FILE = ("/Metadata", "/Lang", "/ViewerPreferences", "/PageLayout", "/PageMode", "/URI", "/Extensions")
# These would hide or disturb the pages of other files.
FROM_ONLY_FILE = ("/OpenAction", "/AA", "/Collection")
# Design programs put small pictures of pages into the metadata.
PAGE_PICTURES = rb"(?:xmp|xap):(?:Thumbnails|PageInfo)"


def _named_entries(copier: Copier, kind: str) -> list[tuple[bytes, Any]]:
    if kind == "/Dests":
        return named_destinations(copier)
    entries = tree_entries(entry(copier.source.root, "/Names", kind), "/Names")
    return [(bytes(name), copier.copy(value)) for name, value in entries if isinstance(name, String)]


def _write_names(result: Pdf, copiers: list[Copier]) -> None:
    """A name that an earlier file uses gets a number."""
    trees = {}
    for kind in ("/Dests", "/EmbeddedFiles", "/JavaScript"):
        joined: dict[bytes, Any] = {}
        for name, value in (pair for copier in copiers for pair in _named_entries(copier, kind)):
            if name in joined:
                numbered = (bytes(String(f"{String(name)}_{number}")) for number in count(2))
                name = next(each for each in numbered if each not in joined)
            if value is not None:
                joined[name] = value
        if joined:
            trees[kind] = name_tree(result, joined)
    if trees:
        result.Root.Names = Dictionary(trees)


def _keep_standards(result: Pdf, copiers: list[Copier]) -> bool:
    """The result meets a standard only if every file does. Returns whether PDF/A is lost."""
    pdfs = [copier.source.pdf for copier in copiers]
    has_one_profile = len(pdfs) == 1 or len({output_profiles(pdf) for pdf in pdfs}) == 1
    if has_one_profile and (intents := entry(pdfs[0].Root, "/OutputIntents")) is not None:
        result.Root.OutputIntents = copiers[0].shared(intents)
    if len(pdfs) == 1:
        return False
    if len({claim_of(pdf, PDF_UA) for pdf in pdfs}) > 1:
        withdraw_claim(result, PDF_UA)
    claims = {claim_of(pdf, PDF_A) for pdf in pdfs}
    if len(claims) == 1 and has_one_profile:
        return False
    withdraw_claim(result, PDF_A)
    return any(claims)


def write_properties(result: Pdf, copiers: list[Copier]) -> bool:
    """Takes the first copier of each source. Returns whether PDF/A is lost."""
    first = copiers[0]
    for key in FROM_FIRST_FILE + (FROM_ONLY_FILE if len(copiers) == 1 else ()):
        value = entry(first.source.root, key)
        value = first.destination(value) if key == "/OpenAction" and isinstance(value, Array) else first.copy(value)
        if value is not None:
            result.Root[key] = value
    remove_keys(entry(result.Root, "/ViewerPreferences"), "/PrintPageRange")
    if isinstance(info := entry(first.source.pdf.trailer, "/Info"), Dictionary):
        result.trailer.Info = first.fill(result.make_indirect(Dictionary()), info)
    if first.leaves_pages_out:
        remove_properties(result, PAGE_PICTURES)
    if files := [copier.copy(file) for copier in copiers for file in dictionaries_in(copier.source.root, "/AF")]:
        result.Root.AF = Array(files)
    _write_names(result, copiers)
    return _keep_standards(result, copiers)
