"""Removes what no viewer shows from a PDF, and packs the rest more tightly."""

import hashlib
import os
import re
import zlib

import pymupdf
from pymupdf import mupdf

# MuPDF finds duplicates by comparing each object with every other, so `merge_duplicates` does that for long files.
UNUSED, UNUSED_AND_DUPLICATES = 2, 4
MAX_OBJECTS_COMPARED = 2500
SMALLEST_DUPLICATE_BYTES = 200
LARGEST_REPACKED_BYTES = 2**21
# Strings are matched too, so that their text is never taken for a reference.
REFERENCE = re.compile(r"\((?:\\.|[^\\)])*\)|(?<![\w./#+-])(\d+) \d+ R\b", re.S)
# A stream may refer to its length and its colour space.
PART_OF_STREAM = re.compile(r"\d+$|\[/(?:ICCBased|Indexed|Separation|DeviceN|CalRGB|CalGray|Lab)\b")
PLAIN_FILTERS = re.compile(r"null|(?:[][ ]|/(?:Flate|LZW|ASCII85|ASCIIHex|RunLength)Decode)*")
XMP_THUMBNAILS = re.compile(rb"<(\w+:Thumbnails)>.*?</\1>", re.S)
XMP_PADDING = re.compile(rb"(?<=meta>)\s+(?=<\?xpacket end)")
PDFA_1 = re.compile(r"""pdfaid:part\s*(?:=\s*["']|>)\s*1""")


def is_pdfa_1(document: pymupdf.Document) -> bool:
    """This standard forbids packed objects and metadata, and wants a list of each font's letters."""
    return bool(PDFA_1.search(document.get_xml_metadata()))


def drop_editors_data(document: pymupdf.Document) -> None:
    """Graphics editors save a private copy of the artwork, and thumbnails, which no viewer needs."""
    for xref in (document.pdf_catalog(), *map(document.page_xref, range(document.page_count))):
        for key in {"PieceInfo", "Thumb"}.intersection(document.xref_get_keys(xref)):
            document.xref_set_key(xref, key, "null")


def drop_press_profiles(document: pymupdf.Document) -> bool:
    """A PDF saved for a print shop carries its press's colour profile, often of a megabyte. The press's name stays."""
    pdf = mupdf.pdf_document_from_fz_document(document.this)
    listed = mupdf.pdf_dict_getp(mupdf.pdf_trailer(pdf), "Root/OutputIntents")
    intents = [mupdf.pdf_array_get(listed, index) for index in range(mupdf.pdf_array_len(listed))]
    # A PDF/A must keep its profile, and the press uses the same one.
    if any(mupdf.pdf_to_name(mupdf.pdf_dict_gets(intent, "S")) != "GTS_PDFX" for intent in intents):
        return False
    with_profile = [each for each in intents if mupdf.pdf_is_stream(mupdf.pdf_dict_gets(each, "DestOutputProfile"))]
    for intent in with_profile:
        mupdf.pdf_dict_dels(intent, "DestOutputProfile")
    return bool(with_profile)


def object_numbers(document: pymupdf.Document) -> list[int]:
    """Leaves out the numbers that are not in use, for which PyMuPDF raises an error."""
    pdf = mupdf.pdf_document_from_fz_document(document.this)
    return [xref for xref in range(1, document.xref_length()) if mupdf.pdf_object_exists(pdf, xref)]


def _streams(document: pymupdf.Document) -> list[int]:
    return list(filter(document.xref_is_stream, object_numbers(document)))


def _deflate(document: pymupdf.Document, xref: int, data: bytes) -> None:
    if len(packed := zlib.compress(data, 9)) < len(document.xref_stream_raw(xref)):
        document.update_stream(xref, packed, compress=False)
        document.xref_set_key(xref, "Filter", "/FlateDecode")


def _unpacked(document: pymupdf.Document, xref: int) -> bytes | None:
    """Returns None for a damaged stream, which must keep its bytes for readers that get more out of it."""
    pymupdf.TOOLS.reset_mupdf_warnings()
    try:
        data: bytes = document.xref_stream(xref)
    except (RuntimeError, mupdf.FzErrorBase):
        return None
    return None if pymupdf.TOOLS.mupdf_warnings() else data


def repack_streams(document: pymupdf.Document) -> None:
    """Many writers deflate in a hurry, or use an older method. Placed artwork brings metadata with a thumbnail."""
    own_metadata, keeps_plain = document.xref_xml_metadata(), is_pdfa_1(document)
    for xref in _streams(document):
        kind, subtype, filters = (document.xref_get_key(xref, key)[1] for key in ("Type", "Subtype", "Filter"))
        if kind in ("/ObjStm", "/XRef") or subtype == "/Image" or not PLAIN_FILTERS.fullmatch(filters):
            continue
        is_small = subtype == "/XML" or len(document.xref_stream_raw(xref)) <= LARGEST_REPACKED_BYTES
        if not (is_small and (data := _unpacked(document, xref))):
            continue
        if subtype == "/XML":
            data = XMP_PADDING.sub(b"\n", XMP_THUMBNAILS.sub(b"", data))
            document.update_stream(xref, data, compress=False)
        # Search programs read a document's own metadata without unpacking it.
        if subtype != "/XML" or not (keeps_plain or xref == own_metadata):
            _deflate(document, xref, data)


def merge_duplicates(document: pymupdf.Document) -> None:
    """Joined PDFs repeat their fonts and logos. Pictures are equal once their masks and colours are merged."""
    if document.xref_length() <= MAX_OBJECTS_COMPARED:
        return
    texts = {xref: document.xref_object(xref, compressed=True, ascii=True) for xref in object_numbers(document)}
    stored = ((xref, document.xref_stream_raw(xref)) for xref in _streams(document))
    digests = {xref: hashlib.sha256(data).digest() for xref, data in stored if len(data) >= SMALLEST_DUPLICATE_BYTES}
    digests |= {xref: b"" for xref, text in texts.items() if PART_OF_STREAM.match(text)}
    while True:
        first: dict[tuple[str, bytes], int] = {}
        kept = {xref: first.setdefault((texts[xref], digest), xref) for xref, digest in digests.items()}
        moved = {str(xref): f"{other} 0 R" for xref, other in kept.items() if other != xref}
        if not moved:
            return
        digests = {xref: digests[xref] for xref in first.values()}
        for xref, text in texts.items():
            if (changed := _redirect(text, moved)) != text:
                texts[xref] = changed
                document.update_object(xref, changed)


def _redirect(text: str, moved: dict[str, str]) -> str:
    return REFERENCE.sub(lambda found: moved.get(found[1], found[0]), text)


def save(document: pymupdf.Document, name: str) -> int:
    document.save(
        name,
        garbage=UNUSED_AND_DUPLICATES if document.xref_length() <= MAX_OBJECTS_COMPARED else UNUSED,
        deflate=True,
        use_objstms=not is_pdfa_1(document),
        compression_effort=100,
        encryption=pymupdf.PDF_ENCRYPT_KEEP,
    )
    return os.path.getsize(name)
