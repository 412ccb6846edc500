"""A warm program that builds, splits, protects and repairs PDFs, and compares a rewritten one with its original."""

from collections.abc import Callable
from typing import Any

import pikepdf
import pymupdf
from assemble import assemble
from compare_pages import difference
from filewright_worker import serve
from pdf_file import damaged_pdf
from protect_pdf import copy_protection, protect
from repair_pdf import repair
from split_pdf import list_chapters, split


def compare(request: dict[str, Any]) -> str | None:
    with pymupdf.open("original.pdf") as original, pymupdf.open(request["name"]) as result:
        return difference(original, result)


TASKS: dict[str, Callable[[dict[str, Any]], object]] = {
    "assemble": assemble,
    "split": split,
    "list_chapters": list_chapters,
    "protect": protect,
    "copy_protection": copy_protection,
    "repair": repair,
    "compare": compare,
}


def handle(request: dict[str, Any]) -> object:
    try:
        return TASKS[request["task"]](request)
    except (pikepdf.PdfError, pymupdf.mupdf.FzErrorBase) as error:
        raise damaged_pdf() from error


serve(handle)
