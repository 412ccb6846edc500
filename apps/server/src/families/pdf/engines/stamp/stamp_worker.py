"""A warm program that writes on a PDF's pages and fills in its form."""

from typing import Any

import pikepdf
from filewright_worker import serve
from filling import fill
from form_listing import list_fields
from pdf_file import damaged_pdf
from read_back import find_fault
from rewrite import open_to_rewrite, save_rewritten
from stamping import measure, stamp

WRITERS = {"stamp": stamp, "fill": fill}


def handle(request: dict[str, Any]) -> object:
    task = request["task"]
    if task == "find_fault":
        return find_fault(request)
    try:
        with open_to_rewrite("0.pdf", request.get("password")) as pdf:
            if task == "measure":
                return measure(pdf, request)
            if task == "list_fields":
                return list_fields(pdf)
            outcome = WRITERS[task](pdf, request)
            save_rewritten(pdf, "result.pdf")
            return outcome
    except pikepdf.PdfError as error:
        raise damaged_pdf() from error


serve(handle)
