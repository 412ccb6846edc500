"""Converts PDF and XPS documents with MuPDF."""

import pymupdf
from each_page import Request
from filewright_worker import serve
from page_pictures import write_cbz, write_pictures, write_svg, write_tiff
from unknown_letters import unknown_letters
from write_text import write_text


def xps_to_pdf(request: Request) -> list[str]:
    with pymupdf.open("file.xps") as source, pymupdf.open("pdf", source.convert_to_pdf()) as document:
        document.set_toc(source.get_toc())
        document.select([number - 1 for number in request["pages"]])
        document.ez_save("pages.pdf")
    return ["pages.pdf"]


WRITERS = {
    "cbz": write_cbz,
    "pdf": xps_to_pdf,
    "svg": write_svg,
    "tiff": write_tiff,
    "txt": write_text,
}


def convert(request: Request) -> dict[str, object]:
    target = request["target"]
    side_files: list[str] = []
    # Each of these writers takes a while to load, which the other targets should not wait for.
    if target == "xlsx":
        from page_sheet import write_sheet

        return write_sheet(request)
    if target in ("csv", "tsv"):
        from page_records import write_records

        return write_records(request)
    if target == "pptx":
        from page_slides import write_slides

        files = write_slides(request)
    elif target == "docx":
        from word.write_word import write_word

        files = write_word(request)
    elif target == "html":
        from write_html import write_html

        files = write_html(request)
    elif target == "md":
        from write_markdown import write_markdown

        files, side_files = write_markdown(request)
    else:
        files = WRITERS.get(target, write_pictures)(request)
    return {"files": files, "sideFiles": side_files, "warnings": unknown_letters(files[0], target)}


serve(convert)
