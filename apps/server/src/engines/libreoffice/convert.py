"""The warm worker, inside LibreOffice: opens `input` and stores it through an export filter."""

import base64
import mimetypes
import re
from pathlib import Path
from typing import Any, NotRequired, TypedDict
from urllib.parse import unquote

import page_setup
from cells import has_match, show_truth_values
from filewright_worker import Refusal, damaged_file, serve
from office import Office, nested_properties, properties

XLS_ROWS, XLS_COLUMNS = 65_536, 256
SHOWN_AS_TEXT = ("pdf", "html", "csv", "tsv")


class Request(TypedDict):
    name: str
    format: str
    target: str
    service: str
    load: dict[str, str]
    store: dict[str, str]
    pdf: NotRequired[dict[str, object]]
    paper: NotRequired[str]
    recalculate: bool
    formula_text: str


class Output(TypedDict):
    file: str
    label: NotRequired[str]


class Reply(TypedDict):
    outputs: list[Output]
    pages: NotRequired[int]
    has_formula_text: NotRequired[bool]


def store(document: Any, file: str, request: Request, **more: object) -> Output:
    # With the same base as on opening, relative links stay as they were.
    arguments = {**request["store"], "DocumentBaseURL": document.URL, **more}
    # NoFileSync would be quicker, but it also skips the flush, and so cuts some results short.
    document.storeToURL(Path(file).resolve().as_uri(), properties(**arguments))
    return Output(file=file)


def store_pdf(document: Any, request: Request) -> Reply:
    settings = dict(request["pdf"])
    page_range = settings.pop("PageRange", None)
    if page_range is None or page_range == "1":
        data = nested_properties(**settings, PageRange=page_range)
        return Reply(outputs=[store(document, "output", request, FilterData=data)])
    # Only printing tells how many pages there are, and LibreOffice ignores a range that runs past them.
    store(document, "whole", request, FilterData=nested_properties(**settings))
    pages = len(re.findall(rb"/Type\s*/Page\b", Path("whole").read_bytes()))
    if any(int(part.split("-")[0]) > pages for part in str(page_range).split(",")):
        return Reply(outputs=[], pages=pages)
    data = nested_properties(**settings, PageRange=page_range)
    return Reply(outputs=[store(document, "output", request, FilterData=data)], pages=pages)


def store_each_sheet(document: Any, request: Request) -> Reply:
    outputs = []
    for number, sheet in enumerate(document.Sheets, 1):
        if sheet.IsVisible and page_setup.has_cells(sheet):
            # The filter's twelfth option picks the sheet, whose name it then adds to the file's.
            options = f"{request['store']['FilterOptions']},1,,0,false,true,true,false,false,{number}"
            folder = Path(f"sheet-{number}")
            folder.mkdir()
            store(document, f"{folder}/output.csv", request, FilterOptions=options)
            outputs.append(Output(file=str(next(folder.iterdir()).rename(f"{folder}.csv")), label=sheet.Name))
    if not outputs:
        raise Refusal("empty_file", "This workbook has no cells with content. Choose one that has.")
    has_formula_text = any(has_match(sheet, request["formula_text"]) for sheet in document.Sheets)
    return Reply(outputs=outputs, has_formula_text=has_formula_text)


def refuse_past_xls_limits(document: Any) -> None:
    for sheet in document.Sheets:
        used = page_setup.used_range(sheet).RangeAddress
        if used.EndRow >= XLS_ROWS or used.EndColumn >= XLS_COLUMNS:
            message = f"XLS holds {XLS_ROWS:,} rows and {XLS_COLUMNS} columns, and this sheet has more. Choose XLSX."
            raise Refusal("limit_exceeded", message)


def embed_pictures(page: Path) -> None:
    """Calc, and Writer for charts and formulas, leave pictures beside the page."""

    def embedded(match: re.Match[bytes]) -> bytes:
        picture = Path(unquote(match[1].decode()))
        media_type = mimetypes.guess_type(picture)[0]
        return f' src="data:{media_type};base64,{base64.b64encode(picture.read_bytes()).decode()}"'.encode()

    html = re.sub(rb' src="(?:[^":]*/)?(output_html_\w+\.\w+)"', embedded, page.read_bytes())
    page.write_bytes(html)


def export(document: Any, request: Request) -> Reply:
    is_workbook = request["service"].endswith("SpreadsheetDocument")
    if request["recalculate"]:
        document.calculateAll()
    if is_workbook and request["target"] in SHOWN_AS_TEXT:
        show_truth_values(document)
    if "paper" in request:
        page_setup.set_paper(document, request["paper"])
    if request["target"] == "pdf":
        if is_workbook:
            page_setup.fit_sheets(document, may_grow_paper="paper" not in request)
        if request["format"] in ("emf", "wmf"):
            page_setup.crop_to_picture(document)
        return store_pdf(document, request)
    if request["target"] in ("csv", "tsv"):
        return store_each_sheet(document, request)
    if request["target"] == "xls":
        refuse_past_xls_limits(document)
    output = store(document, f"output.{request['target']}", request)
    if request["target"] == "html":
        embed_pictures(Path(output["file"]))
    return Reply(outputs=[output])


def convert(office: Office, request: Request) -> Reply:
    # Word's filters rewrite relative links against the folder that they write to.
    base = Path(request["name"]).resolve().as_uri() if request["target"] in ("docx", "dotx", "doc") else None
    with office.opened(Path("input"), request["name"], DocumentBaseURL=base, **request["load"]) as document:
        if document and document.supportsService(request["service"]):
            return export(document, request)
    if "Password" in request["load"]:
        raise Refusal("wrong_password", "That password does not open this file. Check it and try again.")
    raise damaged_file(request["format"].upper())


def getComponentFactory(_name: str, services: Any, _key: object) -> None:
    """The entry point that LibreOffice's Python loader calls."""
    office = Office(services)
    serve(lambda request: convert(office, request))
    office.end()
