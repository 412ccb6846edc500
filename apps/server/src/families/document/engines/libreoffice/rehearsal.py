"""Prints a small document of our own, so that LibreOffice has loaded its filters before a user's first file."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from office import Office, nested_properties, properties

# The application that makes each format, and its filters for that format and for PDF.
SAMPLES = {
    "docx": ("swriter", "MS Word 2007 XML", "writer_pdf_Export"),
    "xlsx": ("scalc", "Calc MS Excel 2007 XML", "calc_pdf_Export"),
    "pptx": ("simpress", "Impress MS PowerPoint 2007 XML", "impress_pdf_Export"),
}


def first_text(document: Any, format: str) -> Any:
    if format == "xlsx":
        return document.Sheets[0].getCellByPosition(0, 0)
    return document.Text if format == "docx" else document.DrawPages[0][0]


def rehearse(office: Office, format: str) -> None:
    application, own_filter, pdf_filter = SAMPLES[format]
    with TemporaryDirectory() as folder:
        sample = Path(folder, f"sample.{format}")
        made = office.new_document(application)
        first_text(made, format).String = "A first line of text."
        made.storeToURL(sample.as_uri(), properties(FilterName=own_filter))
        made.close(True)
        with office.opened(sample, sample.name) as document:
            settings = properties(FilterName=pdf_filter, FilterData=nested_properties(UseTaggedPDF=True))
            document.storeToURL(Path(folder, "sample.pdf").as_uri(), settings)
