"""The warm worker for tables in text. `input` is in UTF-8 already."""

import csv
import io
import re
from pathlib import Path
from typing import NotRequired, TypedDict

import clevercsv
from filewright_worker import Refusal, serve
from html_tables import read_html_tables
from write_workbook import Table, write_workbook

SEPARATORS = (",", ";", "\t", "|")
SAMPLE_CHARACTERS = 20_000

csv.field_size_limit(2**30)


class Request(TypedDict):
    source: str
    target: str
    title: str
    separator: NotRequired[str]
    formula_text: str


class Reply(TypedDict):
    files: list[str]
    has_formula_text: bool


def read_delimited(text: str, source: str, separator: str | None) -> tuple[Table, str]:
    # Excel's way to name the separator, on a first line of its own.
    if declared := re.match(r'"?sep=(.)"?\n', text):
        text, separator = text[declared.end() :], separator or declared[1]
    if separator is None and source == "tsv" and "\t" in text:
        separator = "\t"
    if separator is None:
        dialect = clevercsv.Detector().detect(text[:SAMPLE_CHARACTERS], delimiters=SEPARATORS)
        if dialect is None:
            raise Refusal("invalid_request", "This file's separator is ambiguous. Name it in the separator option.")
        separator = dialect.delimiter or ("\t" if source == "tsv" else ",")
    # The added empty row comes out as one only if the last cell has ended.
    *rows, added = csv.reader(io.StringIO(text.removesuffix("\n") + "\n\n"), delimiter=separator)
    if added:
        message = f"Row {len(rows) + 1} opens a quote that is never closed. Close or remove it, then retry."
        raise Refusal("damaged_file", message)
    return rows, separator


def convert(request: Request) -> Reply:
    text = Path("input").read_text("utf-8")
    if request["source"] == "html":
        tables, separator = read_html_tables(text), ","
    else:
        table, separator = read_delimited(text, request["source"], request.get("separator"))
        tables = [table]
    if not any(cell for table in tables for row in table for cell in row):
        raise Refusal("empty_file", "This file has no cells with content. Choose one that has.")
    if request["target"] == "xlsx":
        write_workbook("output", tables, request["title"], allow_decimal_comma=separator != ",")
        return Reply(files=["output"], has_formula_text=False)
    files = [f"table-{number}" for number in range(len(tables))]
    delimiter = "\t" if request["target"] == "tsv" else ","
    for name, table in zip(files, tables, strict=True):
        with open(name, "w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=delimiter, lineterminator="\n").writerows(table)
    looks_like_formula = re.compile(request["formula_text"]).match
    has_formula_text = any(any(map(looks_like_formula, row)) for table in tables for row in table)
    return Reply(files=files, has_formula_text=has_formula_text)


serve(convert)
