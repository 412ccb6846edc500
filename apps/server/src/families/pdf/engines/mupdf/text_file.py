"""What the writers of text, Markdown and HTML share."""

import base64
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from model import Cell, Figure, Table
from pdf_file import no_text
from text_lines import Run, raw_text

NAME = "text"


def save_text(parts: Iterable[str]) -> list[str]:
    """Writes part by part, so that embedded pictures are not all in memory."""
    has_text = False
    with open(NAME, "w", encoding="utf-8") as file:
        for part in parts:
            file.write(part if has_text else part.lstrip("\n"))
            has_text = has_text or bool(part.strip())
        file.write("\n")
    if not has_text:
        raise no_text()
    return [NAME]


def data_address(path: str) -> str:
    mime = "image/png" if path.endswith(".png") else "image/jpeg"
    return f"data:{mime};base64,{base64.b64encode(Path(path).read_bytes()).decode()}"


def label_runs(figure: Figure) -> list[Run]:
    """The text inside a figure, as one paragraph."""
    runs = (
        run
        for paragraph in figure.paragraphs
        for run in [Run(paragraph.marker.text + " " if paragraph.marker else ""), *paragraph.runs, Run(" ")]
    )
    return [replace(run, text=run.text.replace("\t", " "), bold=False, italic=False) for run in runs if run.text]


def rows_of_cells(table: Table) -> Iterator[list[Cell]]:
    """Each cell is in the row where it starts. The tables that continue it follow, without their repeated header."""
    for part in (table, *table.rest):
        first = 0 if part is table else part.header_rows
        rows: list[list[Cell]] = [[] for _ in part.row_edges[1:]]
        for cell in part.cells:
            if cell.row >= first:
                rows[cell.row].append(cell)
            elif (below := cell.row + cell.row_span - first) > 0:
                rows[first].append(replace(cell, row=first, row_span=below))
        yield from (sorted(row, key=lambda cell: cell.column) for row in rows[first:])


def grid_of(table: Table, text_of: Callable[[Cell, int], str]) -> Iterator[list[str]]:
    """`text_of` also gets the number of the row. A cell that spans several has its text in the first of them."""
    for number, row in enumerate(rows_of_cells(table)):
        texts = {cell.column: text_of(cell, number) for cell in row}
        yield [texts.get(column, "") for column in range(len(table.column_edges) - 1)]


def around(text: str, marked: str) -> str:
    """Keeps the spaces outside the markup."""
    return text.replace(text.strip(), marked, 1)


def styled_parts(runs: list[Run], *, is_bold: bool = False) -> list[tuple[str | None, list[Run]]]:
    """Groups runs by their link, and merges those whose markup is alike. `is_bold` says that the context is bold."""
    parts = []
    for link, linked in groupby(runs, key=lambda run: None if run.footnote else run.link):
        styles = groupby(
            linked,
            key=lambda run: (
                run.bold and not is_bold,
                run.italic,
                run.script,
                run.is_struck,
                run.is_code,
                run.footnote,
            ),
        )
        merged = [
            Run(raw_text(alike), bold=bold, italic=italic, script=script, is_struck=struck, is_code=code, footnote=note)
            for (bold, italic, script, struck, code, note), alike in styles
        ]
        parts.append((link, merged))
    return parts
