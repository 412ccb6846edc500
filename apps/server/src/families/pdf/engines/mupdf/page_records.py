"""Writes each table of a PDF as CSV or TSV that a program can load: one header line, then the records."""

from pathlib import Path
from typing import Any

from delimited_writing import write_delimited
from each_page import Request
from joined_tables import JoinedTable, fields_of, paragraph_text, sheet_content, text_of
from loose_figures import has_loose_figures
from model import Paragraph
from phrases import FIGURE
from read_document import read_document
from unknown_letters import unknown_letters


def _records(table: JoinedTable) -> list[list[str]]:
    body = table.rows[table.header_rows :]
    records = [[""] * table.column_count for _ in body]
    for y, row in enumerate(body):
        for cell in row:
            # A label that covers several rows belongs to each record. An amount must count only once.
            text = text_of(cell)
            for record in records[y : y + (1 if cell.column and FIGURE.fullmatch(text) else cell.row_span)]:
                record[cell.column] = text
    headings = table.headings()
    return [record for record in (headings, *records) if any(record)]


def write_records(request: Request) -> dict[str, Any]:
    pages = sheet_content(read_document(request, with_pictures=False))
    content = [item for _, items in pages for item in items]
    tables = [_records(item) for item in content if isinstance(item, JoinedTable)]
    lines = [fields_of(paragraph_text(item)) for item in content if isinstance(item, Paragraph)]
    warnings = ["pdf_no_tables"] if not tables else ["page_tables_only"] if lines else []
    separator, keeps_formulas = "\t" if request["target"] == "tsv" else ",", request.get("keep_formula_text", False)
    files = {f"table-{number}": rows for number, rows in enumerate(tables or [lines])}
    found = [write_delimited(Path(name), rows, separator, keeps_formulas) for name, rows in files.items()]
    warnings += {code for name in files for code in unknown_letters(name, "txt")}
    left_out = [
        number
        for number, items in pages
        if tables and has_loose_figures([paragraph_text(item) for item in items if isinstance(item, Paragraph)])
    ]
    return {"files": list(files), "warnings": warnings, "has_formula_text": any(found), "figures_left_out": left_out}
