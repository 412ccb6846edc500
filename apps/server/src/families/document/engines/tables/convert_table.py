"""The warm worker for tables in text. `input` is in UTF-8 already."""

from pathlib import Path
from typing import TypedDict

from column_types import Ambiguity, Conventions
from delimited_writing import write_delimited
from filewright_worker import Refusal, serve
from html_tables import read_html_tables
from optional_keys import NotRequired
from read_delimited import read_delimited
from sheet_layout import Sheet
from sheet_markdown import rows_of, sheet_markdown
from table import Table
from write_workbook import write_workbook


class Request(TypedDict):
    source: str
    target: str
    title: str
    separator: NotRequired[str]
    conventions: Conventions
    keep_formula_text: bool


class Reply(TypedDict):
    files: list[str]
    has_formula_text: NotRequired[bool]
    ambiguous: NotRequired[list[Ambiguity]]


def convert(request: Request) -> Reply:
    text, conventions = Path("input").read_text("utf-8"), request["conventions"]
    if request["source"] == "html":
        tables, separator = read_html_tables(text), None
    else:
        rows, separator = read_delimited(
            text, request["source"], request.get("separator"), conventions.get("decimal_mark")
        )
        tables = [Table(rows)]
    if not any(cell for table in tables for row in table.rows for cell in row):
        raise Refusal("empty_file", "This file has no cells with content. Choose one that has.")
    if request["target"] == "md":
        Path("output").write_text(sheet_markdown(Sheet(request["title"], rows_of(tables[0].rows)), []), "utf-8")
        return Reply(files=["output"])
    if request["target"] == "xlsx":
        ambiguous = write_workbook("output", tables, request["title"], separator, conventions)
        return Reply(files=["output"], ambiguous=ambiguous)
    files = [f"table-{number}" for number in range(len(tables))]
    delimiter = "\t" if request["target"] == "tsv" else ","
    found = [
        write_delimited(Path(name), table.rows, delimiter, request["keep_formula_text"])
        for name, table in zip(files, tables, strict=True)
    ]
    return Reply(files=files, has_formula_text=any(found))


serve(convert)
