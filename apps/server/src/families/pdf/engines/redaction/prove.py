"""Searches a redacted PDF with other readers than those that changed it.

MuPDF changed the pages, so PDFium reads and draws them. qpdf changed the other objects, so MuPDF reads those.
"""

import ctypes
import re
from collections.abc import Iterator

import pymupdf
import pypdfium2
from attachments import AttachmentSearch, Unsearchable
from encoded_text import TECHNICAL_KEYS, TEXT_STREAMS, is_binary, stream_text, terms_in
from mark_lines import Line, lines_of
from marks import Mark, Point, mark_of
from pdf_file import open_pdf
from picture_text import PictureReader, zoom_for
from prove_drawing import is_box
from pymupdf import mupdf
from pypdfium2 import raw
from terms import Term

PDFIUM_HYPHENS = (0x02, 0xFFFE)
# In an object as MuPDF prints it: a key, and a string or a reference.
TOKEN = re.compile(r"(/[^\s/()<>\[\]]*)|(\((?:\\.|[^\\)])*\)|(?<!<)<[0-9A-Fa-f\s]*>)|(\d+) 0 R|<<", re.DOTALL)
XFA_PACKET = re.compile(
    r"\((preamble|config|template|datasets|localeSet|connectionSet|xmpmeta|xfdf|form|postamble|\W*xdp:xdp\W*)\)"
)
PALETTE = re.compile(r"/Indexed.*", re.DOTALL)


def _glyphs(page: pypdfium2.PdfPage) -> list[Mark]:
    text_page = page.get_textpage()
    text, marks = text_page.raw, list[Mark]()
    x, y, matrix, box = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX(), raw.FS_RECTF()
    for index in range(text_page.count_chars()):
        code = raw.FPDFText_GetUnicode(text, index)
        if code in (10, 13, 32) and raw.FPDFText_IsGenerated(text, index):
            continue
        letter = "-" if code in PDFIUM_HYPHENS else chr(code)
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        if marks and (marks[-1].x, marks[-1].y) == (x.value, y.value):
            # The letters of a ligature, or the halves of a surrogate pair.
            joined = (marks[-1].text + letter).encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
            marks[-1] = marks[-1]._replace(text=joined)
            continue
        raw.FPDFText_GetMatrix(text, index, matrix)
        raw.FPDFText_GetLooseCharBox(text, index, box)
        size = raw.FPDFText_GetFontSize(text, index)
        mark = mark_of(
            letter, (*(size * each for each in (matrix.a, matrix.b, matrix.c, matrix.d)), x.value, y.value), 0
        )
        width = abs(box.right - box.left) if abs(mark.dx) > abs(mark.dy) else abs(box.top - box.bottom)
        marks.append(mark._replace(width=min(width, mark.size) if mark.dx * mark.dy else width))
    return marks


def _picture_lines(page: pypdfium2.PdfPage, index: int, pictures: PictureReader, with_text: bool) -> list[Line]:
    for item in list(page.get_objects()):
        if (item.type == raw.FPDF_PAGEOBJ_TEXT and not with_text) or (
            item.type == raw.FPDF_PAGEOBJ_PATH and is_box(item)
        ):
            raw.FPDFPageObj_SetIsActive(item.raw, False)
    bitmap = page.render(scale=zoom_for(*page.get_size()), grayscale=True, draw_annots=False, may_draw_forms=False)
    positions = bitmap.get_posconv(page)

    def to_page(point: Point) -> Point:
        x, y = positions.to_page(round(point[0]), round(point[1]))
        return x, y

    return pictures.lines_in(bitmap.to_pil().convert("L"), index, to_page)


def read_pages(
    path: str, password: str | None, pictures: PictureReader | None, with_pictures: set[int]
) -> Iterator[tuple[list[Mark], list[Line]]]:
    """Each page's glyphs, and the lines to search. OCR reads the pages in `with_pictures`."""
    with pypdfium2.PdfDocument(path, password=password) as document:
        for index, page in enumerate(document):
            glyphs = _glyphs(page)
            lines = lines_of(glyphs, index) if pictures else []
            if pictures and index in with_pictures:
                lines += _picture_lines(page, index, pictures, index in pictures.garbled_pages)
            page.close()
            yield glyphs, lines


def _texts_in(document: pymupdf.Document, xref: int) -> Iterator[str]:
    source = PALETTE.sub("", document.xref_object(xref, compressed=True, ascii=True))
    key = ""
    for name, string, reference in TOKEN.findall(source):
        key = name or key
        if string and key not in TECHNICAL_KEYS and not (key == "/XFA" and XFA_PACKET.fullmatch(string)):
            buffer = mupdf.fz_new_buffer_from_copied_data(string.encode("latin-1"))
            value = mupdf.pdf_parse_stm_obj(
                mupdf.PdfDocument(document.this), mupdf.fz_open_buffer(buffer), mupdf.PdfLexbuf(mupdf.PDF_LEXBUF_SMALL)
            )
            yield mupdf.pdf_to_text_string(value)
        elif reference and key in TEXT_STREAMS and document.xref_is_stream(int(reference)):
            yield stream_text(document.xref_stream(int(reference)))


def terms_in_objects(path: str, password: str | None, attachments: AttachmentSearch) -> set[Term]:
    """Reads every object in the file, whether or not anything refers to it."""
    found: set[Term] = set()
    with open_pdf(path, password) as document:
        encryption = document.xref_get_key(-1, "Encrypt")[1]
        for xref in range(1, document.xref_length()):
            kind = document.xref_get_key(xref, "Type")[1]
            if kind in ("/XRef", "/ObjStm") or encryption == f"{xref} 0 R":
                continue
            found = found.union(
                *(terms_in(text, attachments.terms) for text in _texts_in(document, xref) if not is_binary(text))
            )
            if kind == "/EmbeddedFile":
                try:
                    found |= attachments.terms_in(document.xref_stream(xref))
                except Unsearchable:
                    found |= set(attachments.terms)
    return found
