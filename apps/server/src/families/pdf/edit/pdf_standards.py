"""Reads and withdraws a file's claim to meet a standard such as PDF/A, which stands in its XMP metadata."""

import re

from pdf_objects import dictionaries_in, entry
from pikepdf import Pdf, PdfError, Stream

PDF_A, PDF_UA = b"pdfaid", b"pdfuaid"
# The header of a colour profile holds the time when it was made.
PROFILE_HEADER_BYTES = 128


def _xmp_of(pdf: Pdf) -> bytes:
    stream = entry(pdf.Root, "/Metadata")
    try:
        return stream.read_bytes() if isinstance(stream, Stream) else b""
    except PdfError:
        return b""


def claim_of(pdf: Pdf, standard: bytes) -> bytes:
    """Such as `2B` for PDF/A-2b. Empty if there is none."""
    xmp = _xmp_of(pdf)
    found = [
        re.search(standard + b":" + key + rb"""\s*(?:=\s*["']|[^<>=]*>)\s*(\w+)""", xmp)
        for key in (b"part", b"conformance")
    ]
    return b"".join(match[1] for match in found if match)


def remove_properties(pdf: Pdf, names: bytes) -> None:
    """Removes the XMP properties whose names match, as elements or as attributes."""
    element = rb"<(" + names + rb")\b(?:[^<>]*/>|.*?</\1\s*>)"
    attribute = rb"\s(?:" + names + rb""")\s*=\s*(?:"[^"]*"|'[^']*')"""
    xmp, count = re.subn(element + b"|" + attribute, b"", _xmp_of(pdf), flags=re.DOTALL)
    if count:
        pdf.Root.Metadata.write(xmp)


def withdraw_claim(pdf: Pdf, standard: bytes) -> None:
    remove_properties(pdf, standard + rb":\w+")


def allow_transparency(pdf: Pdf) -> None:
    """PDF/A-1 forbids transparency. PDF/A-2 allows it, and otherwise asks the same."""
    xmp, count = re.subn(b"(" + PDF_A + rb""":part\s*(?:=\s*["']|[^<>=]*>)\s*)1\b""", rb"\g<1>2", _xmp_of(pdf))
    if count:
        pdf.Root.Metadata.write(xmp)


def output_profiles(pdf: Pdf) -> tuple[bytes, ...]:
    profiles = [entry(intent, "/DestOutputProfile") for intent in dictionaries_in(pdf.Root, "/OutputIntents")]
    return tuple(each.read_bytes()[PROFILE_HEADER_BYTES:] for each in profiles if isinstance(each, Stream))
