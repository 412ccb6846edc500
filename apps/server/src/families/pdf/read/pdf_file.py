"""Opens PDFs with MuPDF, and rejects damage that MuPDF would silently ignore."""

import mmap
import re

import pymupdf
from filewright_worker import Refusal

pymupdf.TOOLS.mupdf_display_errors(False)

MUPDF_ERRORS = (RuntimeError, ValueError, IndexError, pymupdf.mupdf.FzErrorBase)
CONTENT_LOST = re.compile(r"read error; treating as end of file|cannot load object|in [12]d faxd|cannot find page")
# The file counts fewer pages than it lists. MuPDF would leave out the rest.
PAGES_UNCOUNTED = "too many kids in page tree"
# The standard reads a reference to an absent object as null. Tools that remove pages leave many.
ABSENT_OBJECT = re.compile(r"(?:cannot find object in xref|object out of range) \((\d+) 0 R\)")
ABSENT_CONTENT = re.compile(r"cannot load content stream|is not a stream|no XObject subtype|unknown font format")
# Some PDF writers get checksums wrong, so a wrong one counts only where the content is garbled too.
WRONG_CHECKSUM = "incorrect data check"
GARBLED = re.compile(r"syntax error|unknown keyword|padding truncated image|FT_Load_Glyph")
# The text of these annotations is either visible on the page or not a comment.
NOT_COMMENTS = (pymupdf.PDF_ANNOT_LINK, pymupdf.PDF_ANNOT_WIDGET, pymupdf.PDF_ANNOT_FREE_TEXT)


def no_text() -> Refusal:
    message = "No readable text was found, so a text format is unsupported for this file. Try a sharper scan or photo."
    return Refusal("unsupported_conversion", message, reason="no_text")


def damaged_pdf() -> Refusal:
    """The inspector withdraws the offer where no page can be read."""
    message = "This PDF file is damaged or cut off, but part of it can be read. Repair it first, or get a new copy."
    return Refusal("damaged_file", message, format="PDF", reason="repairable", tool="repair")


def refuse_if_content_was_lost(document: pymupdf.Document) -> None:
    """Checks the warnings that MuPDF has collected since the last call."""
    warnings = pymupdf.TOOLS.mupdf_warnings()
    # In a file with a broken index, a missing part of a page was destroyed, not removed on purpose.
    if not (document.is_repaired and ABSENT_CONTENT.search(warnings)):
        for number in set(ABSENT_OBJECT.findall(warnings)):
            warnings = warnings.replace(f"cannot load object ({number} 0 R)", "")
    is_garbled = WRONG_CHECKSUM in warnings and GARBLED.search(warnings)
    if CONTENT_LOST.search(warnings) or PAGES_UNCOUNTED in warnings or is_garbled:
        raise damaged_pdf()


def refuse_if_page_was_lost(page: pymupdf.Page) -> None:
    """MuPDF shows a destroyed page as a blank one, without a warning. Only for a file with a broken index."""
    document = page.parent
    is_present = pymupdf.mupdf.pdf_is_dict(pymupdf.mupdf.pdf_page_from_fz_page(page.this).obj())
    if not is_present or not all(document.xref_is_stream(xref) for xref in page.get_contents()):
        raise damaged_pdf()


def mapped(path: str) -> mmap.mmap:
    with open(path, "rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def is_cut_off(path: str) -> bool:
    with mapped(path) as data:
        end = max(data.rfind(b"%%EOF"), data.rfind(b"startxref"))
        return end < 0 or data.find(b" obj", end) >= 0


def open_pdf(path: str, password: str | None = None) -> pymupdf.Document:
    """The document stays `is_encrypted` if the password does not open it."""
    # MuPDF caches fonts and pictures, which a warm process must not carry from one user's file to the next.
    pymupdf.TOOLS.store_shrink(100)
    pymupdf.TOOLS.mupdf_warnings(reset=True)
    try:
        document = pymupdf.open(path, filetype="pdf")
    except (RuntimeError, pymupdf.mupdf.FzErrorBase) as error:
        raise damaged_pdf() from error
    if document.is_encrypted and password:
        document.authenticate(password)
    # A wrong index is common and harmless. A file without its end has lost content.
    if document.is_repaired and is_cut_off(path):
        raise damaged_pdf()
    if PAGES_UNCOUNTED in pymupdf.TOOLS.mupdf_warnings(reset=True):
        raise damaged_pdf()
    return document


def has_fields(document: pymupdf.Document, pages: list[int]) -> bool:
    """Pages that were cut out of a form often keep their fields, but not the document's list of them."""
    annotations = (each for page in pages for each in document.page_annot_xrefs(page - 1))
    return bool(document.is_form_pdf) or any(kind == pymupdf.PDF_ANNOT_WIDGET for _, kind, _ in annotations)


def things_drawn(page: pymupdf.Page) -> list[str]:
    """The kind of each text, path and picture on the page, without its annotations."""
    things: list[tuple[str, object]] = []
    device = pymupdf.JM_new_bbox_device(things, False)
    pymupdf.mupdf.fz_run_page_contents(page.this, device, pymupdf.mupdf.FzMatrix(), pymupdf.mupdf.FzCookie())
    pymupdf.mupdf.fz_close_device(device)
    return [kind for kind, _ in things]


def copy_of(page: pymupdf.Page) -> pymupdf.Document:
    """Returns a new document with only this page, which can be changed freely."""
    copy = pymupdf.open()
    copy.insert_pdf(page.parent, from_page=page.number, to_page=page.number, widgets=False)
    return copy


def flatten_form(document: pymupdf.Document) -> None:
    """Makes a form's entries part of its pages. Some writers leave it to the viewer to draw them."""
    if document.xref_get_key(document.pdf_catalog(), "AcroForm/NeedAppearances")[1] == "true":
        for page in document:
            for widget in page.widgets([pymupdf.PDF_WIDGET_TYPE_TEXT, pymupdf.PDF_WIDGET_TYPE_COMBOBOX]):
                pymupdf.mupdf.pdf_annot_request_resynthesis(widget._annot.this)
                pymupdf.mupdf.pdf_update_annot(widget._annot.this)
    document.bake(annots=False)
    pymupdf.TOOLS.reset_mupdf_warnings()
