"""Copies named destinations and article threads along with pages."""

from collections import defaultdict
from typing import Any

from object_copier import Copier
from pdf_objects import ObjectId, dictionaries_in, entry
from pikepdf import Array, Dictionary, Name, Pdf
from source_pdf import Source


def _names_by_page(source: Source) -> dict[int, list[bytes]]:
    names = defaultdict(list)
    for name, destination in source.named_destinations.items():
        if place := source.place_of(destination):
            names[place.page].append(name)
    return names


def named_destinations(copier: Copier) -> list[tuple[bytes, Any]]:
    """Other files and web addresses link to these names."""
    source, names = copier.source, copier.source.index(_names_by_page)
    kept = [name for page in copier.pages for name in names.get(page, [])]
    return [(name, copier.destination(source.named_destinations[name])) for name in kept]


def _beads_of(thread: Dictionary) -> list[Dictionary]:
    beads: dict[ObjectId, Dictionary] = {}
    bead = entry(thread, "/F")
    while isinstance(bead, Dictionary) and bead.objgen not in beads:
        beads[bead.objgen] = bead
        bead = entry(bead, "/N")
    return list(beads.values())


def write_threads(result: Pdf, copiers: list[Copier]) -> None:
    """A thread leads through the columns of an article. Its beads are a ring, of which the kept ones are joined."""
    threads = []
    for copier in copiers:
        for original in dictionaries_in(copier.source.root, "/Threads"):
            kept = [bead for bead in _beads_of(original) if copier.copy_of(entry(bead, "/P")) is not None]
            if not kept:
                continue
            thread, beads = copier.reserve(original), [copier.reserve(bead) for bead in kept]
            for index, (bead, copy) in enumerate(zip(kept, beads, strict=True)):
                copier.fill(copy, bead)
                copy.T, copy.V, copy.N = thread, beads[index - 1], beads[(index + 1) % len(beads)]
                copy.P.B = Array([*dictionaries_in(copy.P, "/B"), copy])
            copier.fill(thread, original)
            thread.Type, thread.F = Name.Thread, beads[0]
            threads.append(thread)
    if threads:
        result.Root.Threads = result.make_indirect(Array(threads))
