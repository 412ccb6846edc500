"""Exports an open document to files."""

import base64
import csv
import mimetypes
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from cells import VisibleCells, count_cells, has_hidden_cells
from delimited_writing import write_delimited
from filewright_worker import Refusal
from messages import Output, Reply, Request
from office import nested_properties, properties
from page_setup import has_cells, used_range
from picture_metadata import without_metadata

NO_CELLS = "This workbook has no cells with content. Choose one that has."
# Tags add 280 bytes for each cell, which is 25 times the size of the cell itself.
MAX_TAGGED_CELLS = 50_000
# Commas, quotes, UTF-8, and cells as they are shown. The sheet's number is appended as the last option.
CSV_OPTIONS = "44,34,76,1,,0,false,true,true,false,false"
# Writer marks the ends of content controls and input fields with these bytes, and also writes them to HTML.
CONTROL_BYTES = bytes(set(range(32)) - set(b"\t\n\r"))
# The filter copies every property of the file, such as who edited it last, its comments and a firm's own fields.
PROPERTIES = re.compile(rb'\s*<meta name="(?!author")[^"]*" content="[^"]*"\s*/>')
# Calc adds a list of links, and its own text in each heading. Only the sheet's name is kept.
OVERVIEW = re.compile(rb'<hr>\s*<p><center>\s*<h1>[^<]*</h1>(?:\s*<A HREF="#table\d+">[^<]*</A><br>)*\s*</center></p>')
SHEET_HEADING = re.compile(rb'<hr>\s*<A NAME="(table\d+)"><h1>[^<]*<em>([^<]*)</em></h1></A>')


def store(document: Any, file: str, request: Request, **more: object) -> Output:
    # Use the base URL that the document was opened with, so that relative links do not change.
    arguments = {**request["store"], "DocumentBaseURL": document.URL, **more}
    # NoFileSync would be faster, but it also skips the flush, which truncates some results.
    document.storeToURL(Path(file).resolve().as_uri(), properties(**arguments))
    return Output(file=file)


def store_pdf(document: Any, request: Request) -> Reply:
    settings = dict(request["pdf"])
    if request["service"].endswith("SpreadsheetDocument") and count_cells(document) > MAX_TAGGED_CELLS:
        settings["UseTaggedPDF"] = False
    page_range = settings.pop("PageRange", None)
    if page_range is None or page_range == "1":
        data = nested_properties(**settings, PageRange=page_range)
        return Reply(outputs=[store(document, "output", request, FilterData=data)])
    # The page count is known only after an export, and LibreOffice ignores a range past the last page.
    store(document, "whole", request, FilterData=nested_properties(**settings))
    pages = len(re.findall(rb"/Type\s*/Page\b", Path("whole").read_bytes()))
    if any(int(part.split("-")[0]) > pages for part in str(page_range).split(",")):
        return Reply(outputs=[], pages=pages)
    data = nested_properties(**settings, PageRange=page_range)
    return Reply(outputs=[store(document, "output", request, FilterData=data)], pages=pages)


def shown_cells(document: Any, sheet_number: int, request: Request) -> Iterator[list[str]]:
    # The filter appends the sheet's name to the file name.
    folder = Path(f"sheet-{sheet_number}")
    folder.mkdir()
    store(document, f"{folder}/output.csv", request, FilterOptions=f"{CSV_OPTIONS},{sheet_number}")
    with next(folder.iterdir()).open(encoding="utf-8", newline="") as file:
        yield from csv.reader(file)


def count_filled(rows: list[list[str]]) -> int:
    return sum(len(row) - row.count("") for row in rows)


def store_each_sheet(document: Any, request: Request) -> Reply:
    outputs, has_formula_text, lacks_hidden_cells = [], False, False
    for number, sheet in enumerate(document.Sheets, 1):
        if sheet.IsVisible and has_cells(sheet):
            path, rows = Path(f"sheet-{number}.csv"), list(shown_cells(document, number, request))
            if not request["keep_hidden_cells"] and has_hidden_cells(used := used_range(sheet)):
                filled, rows = count_filled(rows), VisibleCells(used).only(rows)
                lacks_hidden_cells |= count_filled(rows) < filled
                if not count_filled(rows):
                    continue
            has_formula_text |= write_delimited(path, rows, request["separator"], request["keep_formula_text"])
            outputs.append(Output(file=str(path), label=sheet.Name))
    if not outputs:
        raise Refusal("empty_file", NO_CELLS)
    return Reply(outputs=outputs, has_formula_text=has_formula_text, lacks_hidden_cells=lacks_hidden_cells)


def with_pictures(html: bytes) -> bytes:
    """Embeds the pictures that the filter saved as separate files. Calc always does that, and Writer for objects."""

    def embedded(match: re.Match[bytes]) -> bytes:
        picture = Path(unquote(match[1].decode()))
        media_type = mimetypes.guess_type(picture)[0]
        content = without_metadata(picture.read_bytes())
        return f' src="data:{media_type};base64,{base64.b64encode(content).decode()}"'.encode()

    return re.sub(rb' src="(?:[^":]*/)?(output_html_\w+\.\w+)"', embedded, html)


def store_html(document: Any, request: Request) -> Reply:
    output = store(document, "output.html", request)
    page = Path(output["file"])
    html = PROPERTIES.sub(b"", page.read_bytes().translate(None, CONTROL_BYTES))
    if request["service"].endswith("SpreadsheetDocument"):
        html = SHEET_HEADING.sub(rb'<h1 id="\1">\2</h1>', OVERVIEW.sub(b"", html, 1))
    page.write_bytes(with_pictures(html))
    return Reply(outputs=[output])


def store_rtf(document: Any, request: Request) -> Output:
    output = store(document, "output.rtf", request)
    if document.Redlines.hasElements():
        # For a tracked formatting change, the filter writes the time without a keyword, so it would show as a number.
        path = Path(output["file"])
        path.write_bytes(re.sub(rb"(?<!\\)\{-?\d+ (?=[\\\r\n])", b"{", path.read_bytes()))
    return output
