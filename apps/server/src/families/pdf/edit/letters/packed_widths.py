"""A composite font may list thousands of widths, and copying them takes longer than the rest of a page.

So a split into many parts copies each long list as one string. Most are then replaced by the widths that a part needs.
"""

from pdf_objects import dictionaries_in, entry
from pikepdf import Array, Dictionary, Object, Pdf, String


def _faces(pdf: Pdf) -> list[Dictionary]:
    objects = pdf.objects
    return [face for at in range(len(objects)) for face in dictionaries_in(objects[at], "/DescendantFonts")]


def pack_widths(pdf: Pdf) -> bool:
    """Returns whether it packed any."""
    lists = [(face, face.W.unparse(resolved=True)) for face in _faces(pdf) if isinstance(entry(face, "/W"), Array)]
    plain = [(face, written) for face, written in lists if b"R" not in written]
    for face, written in plain:
        face.W = String(written)
    return bool(plain)


def unpack_widths(pdf: Pdf) -> None:
    for face in _faces(pdf):
        if isinstance(widths := entry(face, "/W"), String):
            face.W = Object.parse(bytes(widths))
